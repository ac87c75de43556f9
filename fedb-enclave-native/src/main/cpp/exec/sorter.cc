#include "exec/sorter.h"

#include "exec/step.h"

namespace fedb {

size_t Sorter::ShortestKey(const Sort& sort) {
  size_t bytes = 2 * sizeof(uint64_t);  // For the numbers that callers put around the key.
  for (const Sort::Key& key : sort.keys) {
    bytes += ShortestKey(key.value.type);
  }
  return bytes;
}

void Sorter::Add(Bytes key, const Vector* columns, size_t width, Row row) {
  width_ = width;
  if (entries_.size() == entries_.capacity()) {
    const size_t capacity = std::max<size_t>(16, 2 * entries_.size());
    charge_.Set(capacity * sizeof(Entry));
    entries_.reserve(capacity);
  }
  const Datum* copy = RetainRow(columns, width, row, *rows_);
  entries_.push_back({KeyPrefix(key), rows_->Copy(key), copy});
  // Padded sizes decide, or the moment of spilling would show what the padding hides.
  bytes_ += Tape::SizeOf(key, shortest_key_, copy, width);
  if (budget_.Exceeds(bytes_, rows_->bytes() + charge_.bytes())) {
    Spill();
  }
}

Buffer Sorter::KeepFirst(size_t count) {
  const auto next = entries_.begin() + static_cast<ptrdiff_t>(count);
  std::nth_element(entries_.begin(), next, entries_.end());
  Buffer next_key(next->key);
  entries_.erase(next, entries_.end());
  auto kept = std::make_unique<Arena>(budget_);
  bytes_ = 0;
  for (Entry& entry : entries_) {
    auto* row = kept->Allocate<Datum>(width_);
    std::transform(entry.row, entry.row + width_, row, [&](const Datum& value) { return Retain(value, *kept); });
    entry = {entry.prefix, kept->Copy(entry.key), row};
    bytes_ += Tape::SizeOf(entry.key, shortest_key_, row, width_);
  }
  rows_ = std::move(kept);
  return next_key;
}

Chunk Sorter::Take(size_t max_rows, Arena& arena, Bytes* keys) {
  if (!tapes_.empty()) {
    if (!merger_) {
      StartMerging();
    }
    const Chunk chunk = Tape::ChunkOf(width_, max_rows, budget_, arena, [&] {
      const Tape::Record* record = merger_->Next();
      if (record != nullptr && keys != nullptr) {
        *keys++ = arena.Copy(record->key);
      }
      return record;
    });
    if (chunk.count == 0) {
      merger_.reset();
      tapes_.clear();
    }
    return chunk;
  }
  if (taken_ == entries_.size()) {
    FreeEntries();
    return {};
  }
  if (taken_ == 0) {
    SortEntries();
  }
  const Entry* first = &entries_[taken_];
  const size_t count =
      std::min({max_rows, entries_.size() - taken_, ChunkRowsFor(bytes_ / entries_.size(), budget_.limit())});
  taken_ += count;
  if (keys != nullptr) {
    std::transform(first, first + count, keys, [](const Entry& entry) { return entry.key; });
  }
  return BuildChunk(width_, count, arena, [&](size_t row, size_t column) { return first[row].row[column]; });
}

void Sorter::SortEntries() {
  std::sort(entries_.begin(), entries_.end(), [this](const Entry& a, const Entry& b) {
    budget_.Poll();
    return a < b;
  });
}

void Sorter::Spill() {
  SortEntries();
  Tape& tape = tapes_.emplace_back(budget_);
  for (const Entry& entry : entries_) {
    tape.Add(entry.key, shortest_key_, entry.row, width_);
    longest_ = std::max(longest_, Tape::SizeOf(entry.key, shortest_key_, entry.row, width_));
  }
  tape.Finish();
  spilled_ += entries_.size();
  FreeEntries();
}

void Sorter::FreeEntries() {
  entries_ = std::vector<Entry>();
  charge_.Set(0);
  rows_->Free();
  bytes_ = taken_ = 0;
}

// Merges the oldest tapes, which are the shortest, until there is memory to read all at once.
void Sorter::StartMerging() {
  Spill();
  const size_t block = Tape::BlockSize(budget_);
  for (;;) {
    const size_t most = std::max<size_t>(2, std::max(budget_.Share(0), 8 * block) / (block + longest_));
    const bool last = tapes_.size() <= most;
    const size_t count = last ? tapes_.size() : std::min(most, tapes_.size() - most + 1);
    const auto end = std::next(tapes_.begin(), static_cast<ptrdiff_t>(count));
    merger_ = Merger();
    std::for_each(tapes_.begin(), end, [&](const Tape& tape) { merger_->Add(tape); });
    if (last) {
      return;
    }
    Tape& merged = tapes_.emplace_back(budget_);
    while (const Tape::Record* record = merger_->Next()) {
      merged.Add(*record);
    }
    merged.Finish();
    merger_.reset();
    tapes_.erase(tapes_.begin(), end);
  }
}

void Sorter::Merger::Add(const Tape& tape) { Advance(cursors_.emplace_back(tape)); }

const Tape::Record* Sorter::Merger::Next() {
  if (last_ != nullptr) {
    Advance(*std::exchange(last_, nullptr));
  }
  if (heap_.empty()) {
    return nullptr;
  }
  std::pop_heap(heap_.begin(), heap_.end());
  const Head head = heap_.back();
  heap_.pop_back();
  last_ = head.cursor;
  return head.record;
}

void Sorter::Merger::Advance(Tape::Cursor& cursor) {
  if (const Tape::Record* record = cursor.Next()) {
    heap_.push_back({{KeyPrefix(record->key), record->key, nullptr}, record, &cursor});
    std::push_heap(heap_.begin(), heap_.end());
  }
}

}  // namespace fedb
