#include "base/platform.h"
#include "exec/step.h"

namespace fedb {
namespace {

class SortStep final : public Step {
 public:
  SortStep(const Sort& sort, uint64_t reach, Evaluator& evaluator, Budget& budget)
      : sort_(sort), evaluator_(evaluator), budget_(budget), rows_(std::make_unique<Arena>(budget)), charge_(budget) {
    frontier_.order = sort.keys.empty() ? KeyOrder{} : sort.keys[0].order;
    frontier_.reach = reach;
  }

  void Process(Chunk& chunk) override {
    width_ = chunk.width;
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
        entries_.push_back({KeyPrefix(key_), rows_->Copy(key_), RetainRow(chunk.columns, width_, row, *rows_)});
      }
    }
    charge_.Set(entries_.capacity() * sizeof(Entry));
    if (entries_.size() / 2 > frontier_.reach) {
      DropUnreachable();
    }
    frontier_.rows = entries_.size();
    chunk.count = 0;
  }

  Chunk Drain(size_t max_rows) override {
    if (drained_ == 0) {
      std::sort(entries_.begin(), entries_.end(), [this](const Entry& a, const Entry& b) {
        budget_.Poll();
        return a < b;
      });
    }
    const size_t first = drained_;
    drained_ = std::min(entries_.size(), first + max_rows);
    return BuildChunk(width_, drained_ - first, evaluator_.scratch(),
                      [&](size_t row, size_t column) { return entries_[first + row].row[column]; });
  }

  uint64_t Demand(uint64_t downstream) const override { return downstream == 0 ? 0 : kUnlimited; }

  Frontier* frontier() override { return &frontier_; }

 private:
  struct Entry {
    uint64_t prefix;
    Bytes key;
    const Datum* row;

    bool operator<(const Entry& other) const {
      return prefix != other.prefix ? prefix < other.prefix : key < other.key;
    }
  };

  // Moves the best rows to a new arena, and from now on refuses rows that come after them.
  void DropUnreachable() {
    const auto unreachable = entries_.begin() + static_cast<ptrdiff_t>(frontier_.reach);
    std::nth_element(entries_.begin(), unreachable, entries_.end());
    frontier_.cutoff = unreachable->key;
    entries_.erase(unreachable, entries_.end());
    auto kept = std::make_unique<Arena>(budget_);
    for (Entry& entry : entries_) {
      auto* row = kept->Allocate<Datum>(width_);
      std::transform(entry.row, entry.row + width_, row, [&](const Datum& value) { return Retain(value, *kept); });
      entry = {entry.prefix, kept->Copy(entry.key), row};
    }
    rows_ = std::move(kept);
  }

  const Sort& sort_;
  Evaluator& evaluator_;
  Budget& budget_;
  std::unique_ptr<Arena> rows_;
  Charge charge_;
  std::vector<Entry> entries_;
  Buffer key_;
  Frontier frontier_;
  size_t width_ = 0;
  uint64_t arrived_ = 0;
  size_t drained_ = 0;
};

}  // namespace

std::unique_ptr<Step> MakeSortStep(const Sort& sort, uint64_t reach, Evaluator& evaluator, Budget& budget) {
  return std::make_unique<SortStep>(sort, reach, evaluator, budget);
}

}  // namespace fedb
