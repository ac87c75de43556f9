#include "exec/accumulator.h"

#include <functional>

#include "collation/collation.h"
#include "exec/kernels.h"
#include "value/codec.h"

namespace fedb {
namespace {

using Function = Aggregate::Function;

void Keep(Accumulator& state, const Datum& value, Arena& arena) {
  state.value = value;
  if (!value.has_bytes) {
    return;
  }
  if (state.room == nullptr || value.size > state.room_size) {
    state.room_size = std::max(value.size, std::min(2 * state.room_size, uint32_t{1} << 30));
    state.room = arena.Allocate<char>(state.room_size);
  }
  std::memmove(state.room, value.data, value.size);
  state.value.data = state.room;
}

Datum NumericTotal(const Accumulator& state, Arena& scratch) {
  const Datum total = numeric::Of(state.total, state.scale, scratch);
  return state.value.null ? total : numeric::Add(state.value, total, scratch);
}

// `total` cannot overflow, since it takes fewer than 2^63 terms of 64 bits.
void SumNumeric(Accumulator& state, const Datum& value, AccumulatorMemory memory) {
  if (!value.has_bytes && value.scale > state.scale) {
    Keep(state, NumericTotal(state, memory.scratch), memory.lasting);
    state.total = 0;
    state.scale = value.scale;
  }
  if (!value.has_bytes) {
    const Int128 term = numeric::Rescaled(value, state.scale);
    if (term == static_cast<int64_t>(term)) {
      state.total += term;
      return;
    }
  }
  Keep(state, state.value.null ? value : numeric::Add(state.value, value, memory.scratch), memory.lasting);
}

// PostgreSQL's avg also tracks the variance, and fails when that overflows.
void AverageFloat(Accumulator& state, double value) {
  const double before = state.count == 0 ? 0 : state.value.real;
  const double sum = before + value;
  if (state.count > 0) {
    const auto count = static_cast<double>(state.count);
    const double deviation = value * (count + 1) - sum;
    state.squares += deviation * deviation / ((count + 1) * count);
    if (std::isinf(sum) || std::isinf(state.squares)) {
      CheckFloatOverflow(!std::isinf(before) && !std::isinf(value));
      state.squares = NAN;
    }
  } else if (!std::isfinite(value)) {
    state.squares = NAN;
  }
  state.value = Datum::Real(sum);
}

// The room doubles, so that the time is linear.
void Concatenate(Accumulator& state, Bytes more, Arena& arena) {
  const Bytes before = state.value.null ? Bytes() : state.value.bytes();
  const size_t size = before.size() + more.size();
  Require(size < size_t{1} << 30, sqlstate::kLimitExceeded, "a string cannot reach 1 GB");
  if (state.room == nullptr || size > state.room_size) {
    state.room_size = static_cast<uint32_t>(2 * size);
    state.room = arena.Allocate<char>(state.room_size);
    CopyBytes(state.room, before);
  }
  CopyBytes(state.room + before.size(), more);
  state.value = Datum::Of({state.room, size});
}

void SumIntervals(Accumulator& state, const Datum& value, AccumulatorMemory memory) {
  using datetime::Interval;
  Keep(state,
       state.value.null ? value : datetime::Sum(Interval::Of(state.value), 1, Interval::Of(value), memory.scratch),
       memory.lasting);
}

// An arena aligns less strictly than an Int128 needs.
void* Aligned(Arena& arena) {
  size_t size = sizeof(Accumulator) + alignof(Accumulator);
  void* room = arena.Allocate<char>(size);
  return std::align(alignof(Accumulator), sizeof(Accumulator), room, size);
}

Accumulator& SquaresOf(Accumulator& state, Arena& arena) {
  if (state.squared == nullptr) {
    state.squared = new (Aligned(arena)) Accumulator();
  }
  return *state.squared;
}

bool IsSpread(Function function) { return function >= Function::kVarPop && function <= Function::kStddevSamp; }

Datum FinishSpread(const Aggregate& aggregate, const Accumulator& state, Arena& scratch) {
  const bool sample = aggregate.function == Function::kVarSamp || aggregate.function == Function::kStddevSamp;
  const bool root = aggregate.function >= Function::kStddevPop;
  const int64_t freedom = state.count - (sample ? 1 : 0);
  if (freedom <= 0) {
    return Datum::Null();
  }
  if (aggregate.type == Type::kDouble) {
    const double variance = state.squares / static_cast<double>(freedom);
    return Datum::Real(root ? std::sqrt(variance) : variance);
  }
  const Datum sum = NumericTotal(state, scratch);
  const Datum squares =
      numeric::Multiply(numeric::Small(state.count, 0), NumericTotal(*state.squared, scratch), scratch);
  const Datum spread = numeric::Subtract(squares, numeric::Multiply(sum, sum, scratch), scratch);
  if (const Datum zero = numeric::Small(0, 0); numeric::Compare(spread, zero) <= 0) {
    return zero;
  }
  const Datum variance = numeric::Divide(spread, numeric::Of(Int128{state.count} * freedom, 0, scratch), scratch);
  if (!root) {
    return variance;
  }
  // The root keeps the variance's scale. It is taken to so many more digits that rounding twice does no harm.
  const int scale = variance.has_bytes ? NumericHeader::Of(variance.bytes()).scale : variance.scale;
  return numeric::Round(numeric::SquareRoot(numeric::Round(variance, 2 * scale + 40, scratch), scratch), scale,
                        scratch);
}

void AppendElement(const Aggregate& aggregate, const Datum& value, Accumulator& state, Buffer& field, Arena& arena) {
  field.clear();
  if (state.count++ == 0) {
    Append(field, aggregate.option);
  }
  AppendField(aggregate.argument->type, value, field);
  Concatenate(state, field, arena);
}

struct Feed {
  const Chunk& chunk;
  Vector values;
  const size_t* groups;
  Accumulator* states;

  template <typename Add>
  void EachValue(Add add) const {
    for (const Row row : chunk) {
      if (!values[row].null) {
        Accumulator& state = states[groups[row]];
        add(state, values[row]);
        state.count++;
      }
    }
  }
};

void AccumulateExtreme(const Aggregate& aggregate, const Feed& feed, AccumulatorMemory memory) {
  const int wanted = aggregate.function == Function::kMin ? -1 : 1;
  // Equal values can look different. PostgreSQL keeps the first of equal CHARs, but the last of equal numbers.
  const bool last_wins = IsNumber(aggregate.type);
  const auto keep_extremes = [&](auto compare) {
    feed.EachValue([&](Accumulator& state, const Datum& value) {
      const int order = state.count == 0 ? wanted : Order(compare(value, state.value), 0);
      if (order == wanted || (order == 0 && last_wins)) {
        Keep(state, value, memory.lasting);
      }
    });
  };
  if (aggregate.option == 0) {
    return WithComparison(aggregate.type, keep_extremes);
  }
  keep_extremes([&](const Datum& a, const Datum& b) {
    return collation::Compare(Unpadded(aggregate.type, a), Unpadded(aggregate.type, b), aggregate.option,
                              memory.scratch);
  });
}

template <typename Combine>
void AccumulateBits(const Feed& feed, Combine combine) {
  feed.EachValue([&](Accumulator& state, const Datum& value) {
    state.value = state.count == 0 ? value : Datum::Integer(combine(state.value.integer, value.integer));
  });
}

void AccumulateSum(Function function, Type type, const Feed& feed, AccumulatorMemory memory) {
  if (IsInteger(type)) {
    feed.EachValue([](Accumulator& state, const Datum& value) { state.total += value.integer; });
  } else if (type == Type::kNumeric) {
    feed.EachValue([&](Accumulator& state, const Datum& value) { SumNumeric(state, value, memory); });
  } else if (type == Type::kInterval) {
    feed.EachValue([&](Accumulator& state, const Datum& value) { SumIntervals(state, value, memory); });
  } else if (function != Function::kSum) {
    feed.EachValue([](Accumulator& state, const Datum& value) { AverageFloat(state, value.real); });
  } else {
    feed.EachValue([&](Accumulator& state, const Datum& value) {
      state.value = state.count == 0 ? value : Datum::Real(AddFloats(type, state.value.real, value.real));
    });
  }
}

}  // namespace

void Accumulate(const Aggregate& aggregate, const Chunk& chunk, Vector values, const size_t* groups,
                Accumulator* states, AccumulatorMemory memory) {
  const Feed feed{chunk, values, groups, states};
  switch (aggregate.function) {
    case Function::kCount:
      return feed.EachValue([](Accumulator& /*state*/, const Datum& /*value*/) {});
    case Function::kSum:
    case Function::kAvg:
      return AccumulateSum(aggregate.function, aggregate.argument->type, feed, memory);
    case Function::kMin:
    case Function::kMax:
      return AccumulateExtreme(aggregate, feed, memory);
    case Function::kBitAnd:
      return AccumulateBits(feed, std::bit_and<>());
    case Function::kBitOr:
      return AccumulateBits(feed, std::bit_or<>());
    case Function::kBitXor:
      return AccumulateBits(feed, std::bit_xor<>());
    case Function::kConcat:
      return feed.EachValue(
          [&](Accumulator& state, const Datum& value) { Concatenate(state, value.bytes(), memory.lasting); });
    case Function::kFirst:
      for (const Row row : chunk) {
        if (Accumulator& state = states[groups[row]]; state.count++ == 0) {
          Keep(state, values[row], memory.lasting);
        }
      }
      return;
    case Function::kArray:
    case Function::kArrayOrEmpty: {
      Buffer field;
      for (const Row row : chunk) {
        AppendElement(aggregate, values[row], states[groups[row]], field, memory.lasting);
      }
      return;
    }
    default:
      if (aggregate.type != Type::kNumeric) {
        return AccumulateSum(aggregate.function, aggregate.type, feed, memory);
      }
      feed.EachValue([&](Accumulator& state, const Datum& value) {
        SumNumeric(state, value, memory);
        SumNumeric(SquaresOf(state, memory.lasting), numeric::Multiply(value, value, memory.scratch), memory);
      });
  }
}

void AccumulateAll(const Aggregate& aggregate, const Datum* values, size_t count, Accumulator& state,
                   AccumulatorMemory memory) {
  for (size_t at = 0; at < count; at += kChunkRows) {
    const Arena::Mark mark = memory.scratch.mark();
    Accumulate(aggregate, Chunk::Dense(nullptr, 0, std::min(kChunkRows, count - at)), Vector::Flat(values + at),
               kOneGroup.data(), &state, memory);
    memory.scratch.Rewind(mark);
  }
}

void Restart(Accumulator& state) {
  for (Accumulator* part : {&state, state.squared}) {
    if (part != nullptr) {
      *part = {0, Datum::Null(), 0, 0, part->room, part->room_size, 0, part->squared};
    }
  }
}

bool CanMerge(const Aggregate& aggregate) {
  const Function function = aggregate.function;
  const bool adds = function == Function::kSum || function == Function::kAvg || IsSpread(function);
  return adds ? !IsFloat(aggregate.type) : function <= Function::kBitXor;
}

void Merge(const Aggregate& aggregate, const Accumulator& later, Accumulator& state, AccumulatorMemory memory) {
  const int64_t count = state.count + later.count;
  if (later.count == 0) {
    return;
  }
  if ((aggregate.function >= Function::kMin && aggregate.function <= Function::kBitXor) ||
      aggregate.type == Type::kInterval) {
    AccumulateAll(aggregate, &later.value, 1, state, memory);
  } else if (aggregate.function != Function::kCount && aggregate.argument->type == Type::kNumeric) {
    SumNumeric(state, NumericTotal(later, memory.scratch), memory);
  } else {
    state.total += later.total;
  }
  if (later.squared != nullptr) {
    SumNumeric(SquaresOf(state, memory.lasting), NumericTotal(*later.squared, memory.scratch), memory);
  }
  state.count = count;
}

Datum FinishAggregate(const Aggregate& aggregate, const Accumulator& state, Arena& scratch) {
  if (aggregate.function == Function::kCount) {
    return Datum::Integer(state.count);
  }
  if (IsSpread(aggregate.function)) {
    return FinishSpread(aggregate, state, scratch);
  }
  if (aggregate.function == Function::kArrayOrEmpty && state.count == 0) {
    Buffer empty;
    Append(empty, aggregate.option);
    return Datum::Of(scratch.Copy(empty));
  }
  const bool average = aggregate.function == Function::kAvg;
  if (state.count == 0 || (!average && aggregate.function != Function::kSum)) {
    return state.value;
  }
  if (aggregate.type == Type::kInterval) {
    return average ? datetime::Scale(datetime::Interval::Of(state.value), 1, static_cast<double>(state.count), scratch)
                   : state.value;
  }
  if (IsFloat(aggregate.type)) {
    return average ? Datum::Real(state.value.real / static_cast<double>(state.count)) : state.value;
  }
  if (aggregate.type == Type::kBigint) {
    return CheckedInteger(Type::kBigint, state.total);
  }
  const Datum sum = NumericTotal(state, scratch);
  return average ? numeric::Divide(sum, numeric::Small(state.count, 0), scratch) : sum;
}

}  // namespace fedb
