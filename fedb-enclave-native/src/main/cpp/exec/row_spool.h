#pragma once

#include "exec/step.h"
#include "exec/tape.h"

namespace fedb {

// Keeps rows in order: the first in memory, and those beyond the statement's share of it on a tape.
class RowSpool {
 public:
  explicit RowSpool(Budget& budget) : budget_(budget), arena_(budget) {}

  // Before any row comes. All then stay in memory, or the statement fails.
  void Pin() { pinned_ = true; }

  size_t count() const { return count_; }

  // Dense, and all the rows if it is pinned.
  const std::vector<Chunk>& in_memory() const { return chunks_; }

  void Add(const Chunk& chunk) {
    count_ += chunk.count;
    if (pinned_ || (!tape_ && !budget_.Exceeds(arena_.bytes(), arena_.bytes()))) {
      chunks_.push_back(RetainChunk(chunk, arena_));
      return;
    }
    Tape& tape = tape_ ? *tape_ : tape_.emplace(budget_);
    std::vector<Datum> cells(chunk.width);
    for (const Row row : chunk) {
      std::transform(chunk.columns, chunk.columns + chunk.width, cells.begin(),
                     [&](Vector column) { return column[row]; });
      tape.Add({}, 0, cells.data(), cells.size());
    }
  }

  // Once all rows have come, visits dense chunks of them while `visit` gives true. It can do so many times.
  template <typename Visit>
  void ForEach(Visit visit) {
    if (!std::all_of(chunks_.begin(), chunks_.end(), visit) || !tape_) {
      return;
    }
    tape_->Finish();
    Tape::Cursor cursor(*tape_);
    for (Arena arena(budget_);; arena.Reset()) {
      if (const Chunk chunk = cursor.Take(chunks_[0].width, kChunkRows, arena); chunk.count == 0 || !visit(chunk)) {
        return;
      }
    }
  }

  void Clear() {
    chunks_.clear();
    arena_.Free();
    tape_.reset();
    count_ = 0;
  }

 private:
  Budget& budget_;
  Arena arena_;
  std::vector<Chunk> chunks_;
  std::optional<Tape> tape_;
  size_t count_ = 0;
  bool pinned_ = false;
};

}  // namespace fedb
