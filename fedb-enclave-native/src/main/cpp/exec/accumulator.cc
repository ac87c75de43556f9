#include "exec/accumulator.h"

#include "collation/collation.h"
#include "exec/kernels.h"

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
  }
  state.value = Datum::Real(sum);
}

// The room doubles, so that the time is linear.
void Concatenate(Accumulator& state, Bytes more, Arena& arena) {
  const Bytes before = state.count == 0 ? Bytes() : state.value.bytes();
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
  if (aggregate.order == 0) {
    return WithComparison(aggregate.type, keep_extremes);
  }
  keep_extremes([&](const Datum& a, const Datum& b) {
    return collation::Compare(Unpadded(aggregate.type, a), Unpadded(aggregate.type, b), aggregate.order,
                              memory.scratch);
  });
}

void AccumulateSum(Function function, Type type, const Feed& feed, AccumulatorMemory memory) {
  if (IsInteger(type)) {
    feed.EachValue([](Accumulator& state, const Datum& value) { state.total += value.integer; });
  } else if (type == Type::kNumeric) {
    feed.EachValue([&](Accumulator& state, const Datum& value) { SumNumeric(state, value, memory); });
  } else if (function == Function::kAvg) {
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
    case Function::kConcat:
      return feed.EachValue(
          [&](Accumulator& state, const Datum& value) { Concatenate(state, value.bytes(), memory.lasting); });
    case Function::kFirst:
      for (const Row row : chunk) {
        if (Accumulator& state = states[groups[row]]; state.count++ == 0) {
          Keep(state, values[row], memory.lasting);
        }
      }
  }
}

Datum FinishAggregate(const Aggregate& aggregate, const Accumulator& state, Arena& scratch) {
  if (aggregate.function == Function::kCount) {
    return Datum::Integer(state.count);
  }
  const bool average = aggregate.function == Function::kAvg;
  if (state.count == 0 || (!average && aggregate.function != Function::kSum)) {
    return state.value;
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
