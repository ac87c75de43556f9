#include "exec/subqueries.h"

namespace fedb {
namespace {

// A chunk's rows are joined only as their results are asked for, since each may have a whole table's worth.
class JoinStep final : public Step {
 public:
  JoinStep(const Join& join, Evaluator& evaluator, Budget& budget)
      : join_(join), evaluator_(evaluator), waiting_values_(budget), values_(budget), charge_(budget) {}

  void Process(Chunk& chunk) override {
    waiting_values_.Reset();
    waiting_.clear();
    rows_.clear();
    next_ = given_ = 0;
    width_ = chunk.width;
    std::vector<const Vector*> operands;
    operands.reserve(join_.subqueries.size());
    for (const Expr& call : join_.subqueries) {
      operands.push_back(evaluator_.EvaluateAll(call.operands, chunk));
    }
    for (const Row row : chunk) {
      waiting_.push_back(RetainRow(chunk.columns, width_, row, waiting_values_));
      for (size_t i = 0; i < operands.size(); i++) {
        waiting_.push_back(RetainRow(operands[i], join_.subqueries[i].operands.size(), row, waiting_values_));
      }
    }
    chunk.count = 0;
  }

  Chunk Overflow(size_t max_rows) override {
    if (given_ == rows_.size()) {
      values_.Reset();
      rows_.clear();
      given_ = 0;
      while (rows_.size() < max_rows && next_ < waiting_.size()) {
        JoinNextRow();
      }
    }
    const size_t first = given_;
    given_ = std::min(rows_.size(), first + max_rows);
    if (given_ == first) {
      return {};
    }
    return BuildChunk(width_, given_ - first, evaluator_.scratch(),
                      [&](size_t row, size_t column) { return rows_[first + row][column]; });
  }

 private:
  void JoinNextRow() {
    const Datum* left = waiting_[next_++];
    const Subqueries::Visit add = [this, left](const Chunk& found) { Add(left, found); };
    const size_t before = rows_.size();
    for (const Expr& call : join_.subqueries) {
      const Datum* values = waiting_[next_++];
      auto* operands = values_.Allocate<Vector>(call.operands.size());
      for (size_t i = 0; i < call.operands.size(); i++) {
        operands[i] = Vector::Flat(values + i);
      }
      evaluator_.subqueries->Run(call, operands, 0, add);
    }
    if (join_.outer && rows_.size() == before) {
      rows_.push_back(left);
    }
  }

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
  // For each row of the chunk: its columns, then the operands of each subquery.
  Arena waiting_values_;
  std::vector<const Datum*> waiting_;
  size_t next_ = 0;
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
