#include "exec/accumulator.h"
#include "exec/key_table.h"
#include "exec/sorted_values.h"
#include "exec/step.h"

namespace fedb {
namespace {

class GroupStep final : public Step {
 public:
  GroupStep(const Group& group, Evaluator& evaluator, Budget& budget)
      : group_(group),
        evaluator_(evaluator),
        values_(budget),
        charge_(budget),
        groups_(budget),
        seen_(budget),
        states_(group.aggregates.size()) {
    for (const Aggregate& aggregate : group.aggregates) {
      const bool sorts = aggregate.IsOrderedSet() || !aggregate.sorted_by.keys.empty();
      sorted_.push_back(sorts ? std::make_unique<SortedValues>(aggregate, evaluator, budget) : nullptr);
    }
    // A set without keys has its group even if no row comes.
    const std::vector<Vector> nulls(group.keys.size(), Vector::Constant(&kNull));
    for (size_t set = 0; set < group.sets.size(); set++) {
      if (std::count(group.sets[set].begin(), group.sets[set].end(), true) == 0) {
        FindGroup(set, nulls.data(), 0);
      }
    }
    AddStates();
  }

  void Process(Chunk& chunk) override {
    const Vector* keys = evaluator_.EvaluateAll(group_.keys, chunk);
    for (size_t set = 0; set < group_.sets.size(); set++) {
      AddRows(chunk, FindGroups(set, keys, chunk));
    }
    chunk.count = 0;
  }

  Chunk Drain(size_t max_rows) override {
    const size_t keys = group_.keys.size();
    const size_t first = drained_;
    drained_ = std::min(key_rows_.size(), first + max_rows);
    Arena& scratch = evaluator_.scratch();
    return BuildChunk(keys + states_.size(), drained_ - first, scratch, [&](size_t row, size_t column) {
      return column < keys ? key_rows_[first + row][column] : Result(column - keys, first + row);
    });
  }

  uint64_t Demand(uint64_t downstream) const override { return downstream == 0 ? 0 : kUnlimited; }

 private:
  static constexpr Datum kNull = Datum::Null();

  Datum Result(size_t aggregate, size_t group) {
    return sorted_[aggregate]
               ? sorted_[aggregate]->Finish(group)
               : FinishAggregate(group_.aggregates[aggregate], states_[aggregate][group], evaluator_.scratch());
  }

  void AddRows(const Chunk& chunk, const size_t* groups) {
    static constexpr Datum kEveryRow = Datum::Boolean(true);
    for (size_t i = 0; i < group_.aggregates.size(); i++) {
      const Aggregate& aggregate = group_.aggregates[i];
      Chunk rows = aggregate.filter ? evaluator_.Select(*aggregate.filter, chunk) : chunk;
      const Vector values =
          aggregate.argument ? evaluator_.Evaluate(*aggregate.argument, rows) : Vector::Constant(&kEveryRow);
      if (aggregate.distinct) {
        rows.Narrow(evaluator_.scratch().Allocate<Row>(rows.count),
                    [&](Row row) { return IsNew(i, groups[row], values[row]); });
      }
      if (sorted_[i]) {
        sorted_[i]->Add(rows, values, groups);
      } else {
        Accumulate(aggregate, rows, values, groups, states_[i].data(), {values_, evaluator_.scratch()});
      }
    }
  }

  const size_t* FindGroups(size_t set, const Vector* all_keys, const Chunk& chunk) {
    auto* groups = evaluator_.scratch().Allocate<size_t>(chunk.extent());
    if (group_.keys.empty()) {
      std::fill_n(groups, chunk.extent(), set);
      return groups;
    }
    auto* keys = evaluator_.scratch().Allocate<Vector>(group_.keys.size());
    for (size_t i = 0; i < group_.keys.size(); i++) {
      keys[i] = group_.sets[set][i] ? all_keys[i] : Vector::Constant(&kNull);
    }
    for (const Row row : chunk) {
      groups[row] = FindGroup(set, keys, row);
    }
    AddStates();
    return groups;
  }

  size_t FindGroup(size_t set, const Vector* keys, Row row) {
    key_.clear();
    if (group_.sets.size() > 1) {
      Append(key_, static_cast<uint32_t>(set));
    }
    for (size_t i = 0; i < group_.keys.size(); i++) {
      AppendKey(group_.keys[i].type, keys[i][row], key_);
    }
    const KeyTable::Found found = groups_.Find(key_);
    if (found.added) {
      key_rows_.push_back(RetainRow(keys, group_.keys.size(), row, values_));
    }
    return found.number;
  }

  void AddStates() {
    charge_.Set(key_rows_.capacity() * (sizeof(void*) + states_.size() * sizeof(Accumulator)));
    for (std::vector<Accumulator>& states : states_) {
      states.reserve(key_rows_.capacity());
      states.resize(key_rows_.size());
    }
  }

  bool IsNew(size_t aggregate, size_t group, const Datum& value) {
    key_.clear();
    Append(key_, group * states_.size() + aggregate);
    AppendKey(group_.aggregates[aggregate].argument->type, value, key_);
    return seen_.Find(key_).added;
  }

  const Group& group_;
  Evaluator& evaluator_;
  Arena values_;
  Charge charge_;
  KeyTable groups_;
  KeyTable seen_;  // The values that DISTINCT aggregates have had.
  std::vector<const Datum*> key_rows_;
  std::vector<std::vector<Accumulator>> states_;       // By aggregate, then by group.
  std::vector<std::unique_ptr<SortedValues>> sorted_;  // By aggregate; null if it takes values as they come.
  Buffer key_;
  size_t drained_ = 0;
};

}  // namespace

std::unique_ptr<Step> MakeGroupStep(const Group& group, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<GroupStep>(group, evaluator, budget);
}

}  // namespace fedb
