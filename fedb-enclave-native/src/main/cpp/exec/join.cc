#include "exec/subqueries.h"
#include "exec/tape.h"

namespace fedb {
namespace {

// A chunk's rows are joined only as their results are asked for, since each may have a whole table's worth.
class JoinStep final : public Step {
 public:
  JoinStep(const Join& join, Evaluator& evaluator, Budget& budget)
      : join_(join),
        evaluator_(evaluator),
        budget_(budget),
        waiting_values_(budget),
        values_(budget),
        charge_(budget) {}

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
    if (given_ == rows_.size() && tape_) {
      if (const Chunk chunk = cursor_->Take(width_, max_rows, evaluator_.scratch()); chunk.count > 0) {
        return chunk;
      }
      cursor_.reset();
      tape_.reset();
      values_.Free();
    }
    if (given_ == rows_.size()) {
      values_.Reset();
      rows_.clear();
      given_ = 0;
      while (rows_.size() < max_rows && next_ < waiting_.size() && !tape_) {
        JoinNextRow();
      }
      if (tape_) {
        tape_->Finish();
        cursor_.emplace(*tape_);
      }
    }
    const size_t first = given_;
    const size_t fitting = ChunkRowsFor(values_.bytes() / (rows_.size() + 1), budget_.limit());
    given_ = std::min(rows_.size(), first + std::min(max_rows, fitting));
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
    if (join_.outer && rows_.size() == before && !tape_) {
      rows_.push_back(left);
    }
  }

  void Add(const Datum* left, const Chunk& found) {
    if (!tape_ && !rows_.empty() && budget_.Exceeds(values_.bytes(), values_.bytes())) {
      tape_.emplace(budget_);
    }
    for (const Row row : found) {
      const Arena::Mark mark = values_.mark();
      auto* joined = values_.Allocate<Datum>(width_);
      std::copy_n(left, width_, joined);
      for (size_t i = 0; i < join_.targets.size(); i++) {
        joined[join_.targets[i]] = Retain(found.columns[i][row], values_);
      }
      if (tape_) {
        tape_->Add({}, 0, joined, width_);
        values_.Rewind(mark);
      } else {
        rows_.push_back(joined);
      }
    }
    charge_.Set(rows_.capacity() * sizeof(void*));
  }

  const Join& join_;
  Evaluator& evaluator_;
  Budget& budget_;
  // For each row of the chunk: its columns, then the operands of each subquery.
  Arena waiting_values_;
  std::vector<const Datum*> waiting_;
  size_t next_ = 0;
  Arena values_;
  Charge charge_;
  std::vector<const Datum*> rows_;
  std::optional<Tape> tape_;  // The rest of the rows, where one row makes more than fit.
  std::optional<Tape::Cursor> cursor_;
  size_t width_ = 0;
  size_t given_ = 0;
};

}  // namespace

std::unique_ptr<Step> MakeJoinStep(const Join& join, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<JoinStep>(join, evaluator, budget);
}

}  // namespace fedb
