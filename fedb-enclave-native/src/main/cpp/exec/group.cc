#include "exec/accumulator.h"
#include "exec/key_table.h"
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
    if (group.keys.empty()) {
      key_rows_.push_back(nullptr);
      AddStates();
    }
  }

  void Process(Chunk& chunk) override {
    static constexpr Datum kEveryRow = Datum::Boolean(true);
    const size_t* groups = FindGroups(chunk);
    for (size_t i = 0; i < group_.aggregates.size(); i++) {
      const Aggregate& aggregate = group_.aggregates[i];
      Chunk rows = aggregate.filter ? evaluator_.Select(*aggregate.filter, chunk) : chunk;
      const Vector values =
          aggregate.argument ? evaluator_.Evaluate(*aggregate.argument, rows) : Vector::Constant(&kEveryRow);
      if (aggregate.distinct) {
        rows.Narrow(evaluator_.scratch().Allocate<Row>(rows.count),
                    [&](Row row) { return IsNew(i, groups[row], values[row]); });
      }
      Accumulate(aggregate, rows, values, groups, states_[i].data(), {values_, evaluator_.scratch()});
    }
    chunk.count = 0;
  }

  Chunk Drain(size_t max_rows) override {
    const size_t keys = group_.keys.size();
    const size_t first = drained_;
    drained_ = std::min(key_rows_.size(), first + max_rows);
    Arena& scratch = evaluator_.scratch();
    return BuildChunk(keys + states_.size(), drained_ - first, scratch, [&](size_t row, size_t column) {
      return column < keys
                 ? key_rows_[first + row][column]
                 : FinishAggregate(group_.aggregates[column - keys], states_[column - keys][first + row], scratch);
    });
  }

  uint64_t Demand(uint64_t downstream) const override { return downstream == 0 ? 0 : kUnlimited; }

 private:
  const size_t* FindGroups(const Chunk& chunk) {
    auto* groups = evaluator_.scratch().Allocate<size_t>(chunk.extent());
    if (group_.keys.empty()) {
      std::fill_n(groups, chunk.extent(), 0);
      return groups;
    }
    const Vector* keys = evaluator_.EvaluateAll(group_.keys, chunk);
    for (const Row row : chunk) {
      key_.clear();
      for (size_t i = 0; i < group_.keys.size(); i++) {
        AppendKey(group_.keys[i].type, keys[i][row], key_);
      }
      const KeyTable::Found found = groups_.Find(key_);
      if (found.added) {
        key_rows_.push_back(RetainRow(keys, group_.keys.size(), row, values_));
      }
      groups[row] = found.number;
    }
    AddStates();
    return groups;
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
  std::vector<std::vector<Accumulator>> states_;  // By aggregate, then by group.
  Buffer key_;
  size_t drained_ = 0;
};

}  // namespace

std::unique_ptr<Step> MakeGroupStep(const Group& group, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<GroupStep>(group, evaluator, budget);
}

}  // namespace fedb
