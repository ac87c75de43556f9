#include "exec/step.h"

// The operators that make several rows of one without a subquery.
namespace fedb {
namespace {

class ExpandStep final : public Step {
 public:
  ExpandStep(const Expand& expand, Evaluator& evaluator, Budget& budget)
      : rows_(expand.rows), evaluator_(evaluator), values_(budget) {}

  void Process(Chunk& chunk) override {
    values_.Reset();
    input_ = RetainChunk(chunk, values_);
    given_ = 0;
    chunk.count = 0;
  }

  Chunk Overflow(size_t max_rows) override {
    const size_t first = given_;
    given_ = std::min(input_.count * rows_.size(), first + max_rows);
    if (given_ == first) {
      return {};
    }
    return BuildChunk(rows_[0].size(), given_ - first, evaluator_.scratch(), [&](size_t row, size_t column) {
      const size_t number = first + row;
      const Chunk one{input_.columns, input_.width, input_.rows + number / rows_.size(), 1};
      return evaluator_.Evaluate(rows_[number % rows_.size()][column], one)[one.rows[0]];
    });
  }

 private:
  const std::vector<std::vector<Expr>>& rows_;
  Evaluator& evaluator_;
  Arena values_;
  Chunk input_;
  size_t given_ = 0;
};

class RepeatStep final : public Step {
 public:
  RepeatStep(const Repeat& repeat, Evaluator& evaluator, Budget& budget)
      : repeat_(repeat), evaluator_(evaluator), values_(budget) {}

  void Process(Chunk& chunk) override {
    values_.Reset();
    input_ = RetainChunk(chunk, values_);
    const Vector times = evaluator_.Evaluate(repeat_.times, chunk);
    owed_.clear();
    for (const Row row : chunk) {
      owed_.push_back(times[row].null ? 0 : times[row].integer);
    }
    next_ = 0;
    chunk.count = 0;
  }

  Chunk Overflow(size_t max_rows) override {
    std::vector<size_t> picked;
    while (picked.size() < max_rows && next_ < owed_.size()) {
      if (owed_[next_] > 0) {
        owed_[next_]--;
        picked.push_back(next_);
      } else {
        next_++;
      }
    }
    if (picked.empty()) {
      return {};
    }
    return BuildChunk(input_.width, picked.size(), evaluator_.scratch(),
                      [&](size_t row, size_t column) { return input_.columns[column][picked[row]]; });
  }

 private:
  const Repeat& repeat_;
  Evaluator& evaluator_;
  Arena values_;
  Chunk input_;
  std::vector<int64_t> owed_;
  size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Step> MakeExpandStep(const Expand& expand, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<ExpandStep>(expand, evaluator, budget);
}

std::unique_ptr<Step> MakeRepeatStep(const Repeat& repeat, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<RepeatStep>(repeat, evaluator, budget);
}

}  // namespace fedb
