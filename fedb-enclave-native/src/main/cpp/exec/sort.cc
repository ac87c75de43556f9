#include "base/platform.h"
#include "exec/sorter.h"
#include "exec/step.h"

namespace fedb {
namespace {

class SortStep final : public Step {
 public:
  SortStep(const Sort& sort, uint64_t reach, Evaluator& evaluator, Budget& budget)
      : sort_(sort), evaluator_(evaluator), sorter_(budget, Sorter::ShortestKey(sort)) {
    frontier_.order = sort.keys.empty() ? KeyOrder{} : sort.keys[0].order;
    frontier_.reach = reach;
    if (!sort.keys.empty() && sort.keys[0].value.kind == Expr::Kind::kCall && sort.keys[0].value.op == Op::kSortKey) {
      frontier_.collation = sort.keys[0].value.option;
    }
  }

  void Process(Chunk& chunk) override {
    const Vector* keys = EvaluateKeys(sort_, chunk, evaluator_);
    for (const Row row : chunk) {
      key_.clear();
      if (sort_.keys.empty()) {
        key_.resize(sizeof(uint64_t));
        platform::Random(key_.data(), key_.size());
      }
      AppendKeys(sort_, keys, row, key_);
      // The row's number ends its key, which makes the sort stable.
      Append(key_, arrived_++);
      if (frontier_.cutoff.empty() || key_ < frontier_.cutoff) {
        sorter_.Add(key_, chunk.columns, chunk.width, row);
      }
    }
    frontier_.rows = std::max<uint64_t>(frontier_.rows, sorter_.size());
    if (sorter_.in_memory() / 2 > frontier_.reach) {
      frontier_.cutoff = sorter_.KeepFirst(frontier_.reach);
    }
    chunk.count = 0;
  }

  Chunk Drain(size_t max_rows) override { return sorter_.Take(max_rows, evaluator_.scratch()); }

  uint64_t Demand(uint64_t downstream) const override { return downstream == 0 ? 0 : kUnlimited; }

  Frontier* frontier() override { return &frontier_; }

 private:
  const Sort& sort_;
  Evaluator& evaluator_;
  Sorter sorter_;
  Buffer key_;
  Frontier frontier_;
  uint64_t arrived_ = 0;
};

}  // namespace

std::unique_ptr<Step> MakeSortStep(const Sort& sort, uint64_t reach, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<SortStep>(sort, reach, evaluator, budget);
}

}  // namespace fedb
