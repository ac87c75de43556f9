#include "exec/sorted_values.h"

#include "exec/step.h"

namespace fedb {
namespace {

// A copy that lasts as long as the buffer is left alone.
Datum Hold(const Datum& value, Buffer& buffer) { return value.has_bytes ? Datum::Of(buffer = value.bytes()) : value; }

}  // namespace

void SortedValues::Add(const Chunk& chunk, Vector values, const size_t* groups) {
  const Vector* keys = EvaluateKeys(aggregate_.sorted_by, chunk, evaluator_);
  Buffer key;
  for (const Row row : chunk) {
    if (!values[row].null || !aggregate_.IsOrderedSet()) {
      key.clear();
      Append<uint64_t>(key, groups[row]);
      AppendKeys(aggregate_.sorted_by, keys, row, key);
      Append<uint64_t>(key, sorter_.size());
      sorter_.Add(key, &values, 1, row);
      counts_.resize(std::max(counts_.size(), groups[row] + 1));
      counts_[groups[row]]++;
      bytes_ += sizeof(Datum) + values[row].size;
    }
  }
  charge_.Set(counts_.capacity() * sizeof(size_t));
}

// Calls visit(key, value) for the next values. Both, and what it puts in the scratch arena, last only for the call.
template <typename Visit>
void SortedValues::Take(size_t count, Visit visit) {
  Arena& scratch = evaluator_.scratch();
  for (const Arena::Mark mark = scratch.mark(); count > 0; scratch.Rewind(mark)) {
    const size_t most = std::min(count, kChunkRows);
    auto* keys = scratch.Allocate<Bytes>(most);
    const Chunk chunk = sorter_.Take(most, scratch, keys);
    for (const Row row : chunk) {
      visit(keys[row].substr(0, keys[row].size() - sizeof(uint64_t)), chunk.columns[0][row]);
    }
    count -= chunk.count;
  }
}

Datum SortedValues::Finish(size_t group) {
  const size_t count = group < counts_.size() ? counts_[group] : 0;
  if (aggregate_.IsOrderedSet()) {
    return aggregate_.function == Aggregate::Function::kMode ? Mode(count) : Percentile(count);
  }
  Arena& scratch = evaluator_.scratch();
  Restart(state_);
  Take(count, [&](Bytes /*key*/, const Datum& value) {
    AccumulateAll(aggregate_, &value, 1, state_, {state_memory_, scratch});
  });
  return Retain(FinishAggregate(aggregate_, state_, scratch), scratch);
}

Datum SortedValues::Mode(size_t count) {
  Buffer run_key;
  Buffer run_bytes;
  Buffer mode_bytes;
  Datum run_value = Datum::Null();
  Datum mode = Datum::Null();
  size_t run = 0;
  size_t longest = 0;
  Take(count, [&](Bytes key, const Datum& value) {
    if (key != run_key) {
      run_key = key;
      run_value = Hold(value, run_bytes);
      run = 0;
    }
    if (++run > longest) {
      longest = run;
      mode = Hold(run_value, mode_bytes);
    }
  });
  return Retain(mode, evaluator_.scratch());
}

Datum SortedValues::Percentile(size_t count) {
  const Datum fraction = evaluator_.EvaluateConstant(*aggregate_.fraction);
  Require(fraction.null || (fraction.real >= 0 && fraction.real <= 1), sqlstate::kOutOfRange,
          "percentile value is not between 0 and 1");
  const bool discrete = aggregate_.function == Aggregate::Function::kPercentileDisc;
  const auto rows = static_cast<double>(count);
  const double place = discrete ? std::max(std::ceil(fraction.real * rows), 1.0) - 1 : fraction.real * (rows - 1);
  const double share = place - std::floor(place);
  Buffer low_bytes;
  Buffer high_bytes;
  Datum low = Datum::Null();
  Datum high = Datum::Null();
  size_t taken = 0;
  Take(count, [&](Bytes /*key*/, const Datum& value) {
    const auto at = static_cast<double>(taken++);
    low = at == std::floor(place) ? Hold(value, low_bytes) : low;
    high = at == std::ceil(place) ? Hold(value, high_bytes) : high;
  });
  if (fraction.null || count == 0) {
    return Datum::Null();
  }
  Arena& scratch = evaluator_.scratch();
  if (share == 0) {
    return Retain(low, scratch);
  }
  if (aggregate_.type == Type::kDouble) {
    return Datum::Real(low.real + share * (high.real - low.real));
  }
  using datetime::Interval;
  const Datum rise = datetime::Sum(Interval::Of(high), -1, Interval::Of(low), scratch);
  return datetime::Sum(Interval::Of(datetime::Scale(Interval::Of(rise), share, 1, scratch)), 1, Interval::Of(low),
                       scratch);
}

}  // namespace fedb
