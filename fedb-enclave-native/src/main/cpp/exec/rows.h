#pragma once

#include "exec/program.h"
#include "exec/vector.h"

// Chunks to and from PostgreSQL's DataRow messages.
namespace fedb {

// Where one stream's columns lie in messages that carry several streams, and end with their stream's number. Its
// FIDs and bigints come first, in fields that all streams share.
struct Stream {
  uint32_t number;
  size_t gap;     // The fields between those and its other columns.
  size_t fields;  // Of the whole message.
};

// Places streams with these inputs, in this order.
void LayOut(const std::vector<std::pair<Stream*, const std::vector<Input>*>>& streams);

// Takes up to `max_rows` messages from the front of `messages`, and resolves their FIDs. It stops at a message of
// another stream, if there are streams. The chunk points into the messages and the arena.
Chunk ReadRows(Bytes& messages, const std::vector<Input>& inputs, const Stream* stream, uint64_t max_rows,
               Arena& arena);

// The elements of an array of records.
Bytes RecordsOf(Bytes array);

// As ReadRows, for such elements.
Chunk ReadRecords(Bytes& records, const std::vector<Input>& inputs, uint64_t max_rows, Arena& arena);

// Result rows that the host has not taken yet.
class RowQueue {
 public:
  struct Batch {
    Bytes messages;  // Valid until the next Push.
    size_t count = 0;
  };

  // A batch is a little under a size class, so that a full one needs little padding.
  explicit RowQueue(Budget& budget)
      : batch_bytes_(std::min<size_t>(ChunkBytes(budget.limit()), 256 << 10) / 128 * 127), charge_(budget) {}

  bool empty() const { return count_ == 0; }

  // Whether a Pop would leave rows behind, or at least be full.
  bool HasMoreThanBatch(size_t max_rows) const { return count_ > max_rows || messages_.size() - head_ > batch_bytes_; }

  void Push(const Chunk& chunk, const std::vector<Type>& types);
  Batch Pop(size_t max_rows);

 private:
  const size_t batch_bytes_;
  Charge charge_;
  Buffer messages_;
  size_t head_ = 0;
  size_t count_ = 0;
};

}  // namespace fedb
