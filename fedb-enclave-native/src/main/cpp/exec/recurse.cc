#include "exec/key_table.h"
#include "exec/subqueries.h"

namespace fedb {
namespace {

// The rows form a queue, so they come out level by level. All are kept, so an endless recursion runs out of memory.
class RecurseStep final : public Step {
 public:
  RecurseStep(const Recurse& recurse, Evaluator& evaluator, Budget& budget)
      : recurse_(recurse), evaluator_(evaluator), values_(budget), charge_(budget), seen_(budget) {}

  void Process(Chunk& chunk) override {
    Add(chunk);
    chunk.count = 0;
  }

  Chunk Drain(size_t max_rows) override {
    while (rows_.size() - given_ < max_rows && followed_ < rows_.size()) {
      FollowNextRow();
    }
    const size_t first = given_;
    given_ = std::min(rows_.size(), first + max_rows);
    return ChunkOf(first, given_);
  }

  uint64_t Demand(uint64_t downstream) const override { return downstream == 0 ? 0 : kUnlimited; }

 private:
  Chunk ChunkOf(size_t first, size_t end) {
    return BuildChunk(recurse_.types.size(), end - first, evaluator_.scratch(),
                      [&](size_t row, size_t column) { return rows_[first + row][column]; });
  }

  void FollowNextRow() {
    evaluator_.Poll();
    evaluator_.Reset();
    const Vector* operands = evaluator_.EvaluateAll(recurse_.step.operands, ChunkOf(followed_, followed_ + 1));
    followed_++;
    evaluator_.subqueries->Run(recurse_.step, operands, 0, [this](const Chunk& found) { Add(found); });
  }

  void Add(const Chunk& chunk) {
    for (const Row row : chunk) {
      if (!recurse_.distinct || IsNew(chunk, row)) {
        rows_.push_back(RetainRow(chunk.columns, chunk.width, row, values_));
      }
    }
    charge_.Set(rows_.capacity() * sizeof(void*));
  }

  bool IsNew(const Chunk& chunk, Row row) {
    key_.clear();
    for (size_t column = 0; column < chunk.width; column++) {
      AppendKey(recurse_.types[column], chunk.columns[column][row], key_);
    }
    return seen_.Find(key_).added;
  }

  const Recurse& recurse_;
  Evaluator& evaluator_;
  Arena values_;
  Charge charge_;
  KeyTable seen_;
  Buffer key_;
  std::vector<const Datum*> rows_;
  size_t followed_ = 0;
  size_t given_ = 0;
};

}  // namespace

std::unique_ptr<Step> MakeRecurseStep(const Recurse& recurse, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<RecurseStep>(recurse, evaluator, budget);
}

}  // namespace fedb
