#include "exec/subqueries.h"

namespace fedb {
namespace {

class JoinStep final : public Step {
 public:
  JoinStep(const Join& join, Evaluator& evaluator, Budget& budget)
      : join_(join), evaluator_(evaluator), values_(budget), charge_(budget) {}

  void Process(Chunk& chunk) override {
    values_.Reset();
    rows_.clear();
    given_ = 0;
    width_ = chunk.width;
    std::vector<const Vector*> operands;
    operands.reserve(join_.subqueries.size());
    for (const Expr& call : join_.subqueries) {
      operands.push_back(evaluator_.EvaluateAll(call.operands, chunk));
    }
    const Datum* left = nullptr;
    const Subqueries::Visit add = [&](const Chunk& found) { Add(left, found); };
    for (const Row row : chunk) {
      left = RetainRow(chunk.columns, width_, row, values_);
      const size_t before = rows_.size();
      for (size_t i = 0; i < operands.size(); i++) {
        evaluator_.subqueries->Run(join_.subqueries[i], operands[i], row, add);
      }
      if (join_.outer && rows_.size() == before) {
        rows_.push_back(left);
      }
    }
    chunk.count = 0;
  }

  Chunk Overflow(size_t max_rows) override {
    const size_t first = given_;
    given_ = std::min(rows_.size(), first + max_rows);
    if (given_ == first) {
      return {};
    }
    return BuildChunk(width_, given_ - first, evaluator_.scratch(),
                      [&](size_t row, size_t column) { return rows_[first + row][column]; });
  }

 private:
  void Add(const Datum* left, const Chunk& found) {
    for (const Row row : found) {
      auto* joined = values_.Allocate<Datum>(width_);
      std::copy_n(left, width_, joined);
      for (size_t i = 0; i < join_.targets.size(); i++) {
        joined[join_.targets[i]] = Retain(found.columns[i][row], values_);
      }
      rows_.push_back(joined);
    }
    charge_.Set(rows_.capacity() * sizeof(void*));
  }

  const Join& join_;
  Evaluator& evaluator_;
  Arena values_;
  Charge charge_;
  std::vector<const Datum*> rows_;
  size_t width_ = 0;
  size_t given_ = 0;
};

}  // namespace

std::unique_ptr<Step> MakeJoinStep(const Join& join, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<JoinStep>(join, evaluator, budget);
}

}  // namespace fedb
