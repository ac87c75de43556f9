#pragma once

#include "base/cache.h"
#include "exec/vector.h"
#include "store/page_values.h"

namespace fedb {

// Rows that have no room in memory, each with a key, in the order in which they came. They lie in the cache, in blocks
// that all have one size, until this is dropped.
class Tape {
 public:
  struct Record {
    Bytes whole;
    Bytes key;
    Bytes cells;
  };

  // Reads a finished tape from its start.
  class Cursor {
   public:
    explicit Cursor(const Tape& tape) : tape_(tape), left_(tape.rows_), charge_(tape.budget_) {}

    // Gives null at the end. A record is valid until the next call.
    const Record* Next();

    // The next rows, or none at the end.
    Chunk Take(size_t width, size_t max_rows, Arena& arena) {
      return ChunkOf(width, max_rows, tape_.budget_, arena, [this] { return Next(); });
    }

   private:
    Bytes Peek(size_t size);

    const Tape& tape_;
    size_t left_;
    size_t next_block_ = 0;
    Charge charge_;
    Buffer window_;
    size_t head_ = 0;
    Record record_;
  };

  // What a row takes. Short values, and keys up to `shortest_key`, are padded, so that the total does not show them.
  static size_t SizeOf(Bytes key, size_t shortest_key, const Datum* row, size_t width) {
    size_t size = 2 * sizeof(uint64_t) + std::max(key.size(), shortest_key);
    for (size_t i = 0; i < width; i++) {
      size += 1 + sizeof(uint32_t) + std::max<size_t>(row[i].has_bytes ? row[i].size : 0, kMinSealedSize);
    }
    return size;
  }

  static size_t BlockSize(const Budget& budget);

  // Makes a chunk, in the arena, of the records that next() gives until it gives null or the chunk is long enough.
  template <typename Next>
  static Chunk ChunkOf(size_t width, size_t max_rows, const Budget& budget, Arena& arena, Next next);

  // The budget must have a cache.
  explicit Tape(Budget& budget) : budget_(budget), charge_(budget) {}

  void Add(Bytes key, size_t shortest_key, const Datum* row, size_t width);
  void Add(const Record& record);

  // After the last row.
  void Finish();

 private:
  static const Datum* Decode(Bytes cells, size_t width, Arena& arena);

  void Flush();

  Budget& budget_;
  Charge charge_;
  std::vector<Cache::Block> blocks_;
  Buffer pending_;
  Buffer record_;
  size_t rows_ = 0;
};

template <typename Next>
Chunk Tape::ChunkOf(size_t width, size_t max_rows, const Budget& budget, Arena& arena, Next next) {
  std::vector<const Datum*> rows;
  for (size_t bytes = 0; rows.size() < max_rows && bytes < ChunkBytes(budget.limit());) {
    const Record* record = next();
    if (record == nullptr) {
      break;
    }
    bytes += record->whole.size();
    rows.push_back(Decode(record->cells, width, arena));
  }
  return BuildChunk(width, rows.size(), arena, [&](size_t row, size_t column) { return rows[row][column]; });
}

}  // namespace fedb
