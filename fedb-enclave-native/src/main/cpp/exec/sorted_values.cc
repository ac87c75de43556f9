#include "exec/sorted_values.h"

#include "exec/step.h"

namespace fedb {

void SortedValues::Add(const Chunk& chunk, Vector values, const size_t* groups) {
  const Vector* keys = EvaluateKeys(aggregate_.sorted_by, chunk, evaluator_);
  Buffer key;
  for (const Row row : chunk) {
    if (!values[row].null || !aggregate_.IsOrderedSet()) {
      key.clear();
      AppendKeys(aggregate_.sorted_by, keys, row, key);
      entries_.push_back({groups[row], values_.Copy(key), Retain(values[row], values_)});
    }
  }
  charge_.Set(2 * entries_.capacity() * sizeof(Entry));  // A stable sort needs as much again.
}

Datum SortedValues::Finish(size_t group) {
  if (group == 0) {
    std::stable_sort(entries_.begin(), entries_.end(), [this](const Entry& a, const Entry& b) {
      evaluator_.Poll();
      return a.group != b.group ? a.group < b.group : a.key < b.key;
    });
  }
  const Entry* const entries = entries_.data() + finished_;
  size_t count = 0;
  for (; finished_ < entries_.size() && entries_[finished_].group == group; finished_++) {
    count++;
  }
  if (aggregate_.IsOrderedSet()) {
    return aggregate_.function == Aggregate::Function::kMode ? Mode(entries, count) : Percentile(entries, count);
  }
  Arena& scratch = evaluator_.scratch();
  Restart(state_);
  for (size_t i = 0; i < count; i++) {
    AccumulateAll(aggregate_, &entries[i].value, 1, state_, {values_, scratch});
  }
  return Retain(FinishAggregate(aggregate_, state_, scratch), scratch);
}

Datum SortedValues::Mode(const Entry* entries, size_t count) {
  Datum mode = Datum::Null();
  size_t longest = 0;
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && entries[end].key == entries[first].key) {
      end++;
    }
    if (end - first > longest) {
      longest = end - first;
      mode = entries[first].value;
    }
  }
  return mode;
}

Datum SortedValues::Percentile(const Entry* entries, size_t count) {
  const Datum fraction = evaluator_.EvaluateConstant(*aggregate_.fraction);
  Require(fraction.null || (fraction.real >= 0 && fraction.real <= 1), sqlstate::kOutOfRange,
          "percentile value is not between 0 and 1");
  if (fraction.null || count == 0) {
    return Datum::Null();
  }
  if (aggregate_.function == Aggregate::Function::kPercentileDisc) {
    const auto number = static_cast<size_t>(std::ceil(fraction.real * static_cast<double>(count)));
    return entries[std::max<size_t>(number, 1) - 1].value;
  }
  const double place = fraction.real * static_cast<double>(count - 1);
  const double share = place - std::floor(place);
  const Datum& low = entries[static_cast<size_t>(place)].value;
  const Datum& high = entries[static_cast<size_t>(std::ceil(place))].value;
  if (share == 0) {
    return low;
  }
  if (aggregate_.type == Type::kDouble) {
    return Datum::Real(low.real + share * (high.real - low.real));
  }
  using datetime::Interval;
  Arena& scratch = evaluator_.scratch();
  const Datum rise = datetime::Sum(Interval::Of(high), -1, Interval::Of(low), scratch);
  return datetime::Sum(Interval::Of(datetime::Scale(Interval::Of(rise), share, 1, scratch)), 1, Interval::Of(low),
                       scratch);
}

}  // namespace fedb
