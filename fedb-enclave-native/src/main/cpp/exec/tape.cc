#include "exec/tape.h"

#include "base/sealing.h"

namespace fedb {
namespace {

// A record is its size, its key's size, the key, the cells and padding. A cell starts with one of these.
enum Cell : uint8_t { kNull, kWord, kBytes };

}  // namespace

// With the length that sealing adds, this is a size class.
size_t Tape::BlockSize(const Budget& budget) {
  return PaddedSize(std::clamp<size_t>(budget.limit() / 4096, 8 << 10, 64 << 10)) - sizeof(uint32_t);
}

void Tape::Add(Bytes key, size_t shortest_key, const Datum* row, size_t width) {
  const size_t size = SizeOf(key, shortest_key, row, width);
  record_.clear();
  Append<uint64_t>(record_, size);
  Append<uint64_t>(record_, key.size());
  record_ += key;
  for (const Datum* value = row; value < row + width; value++) {
    if (value->null) {
      Append<uint8_t>(record_, kNull);
    } else if (value->has_bytes) {
      Append<uint8_t>(record_, kBytes);
      AppendSized(record_, [&] { record_ += value->bytes(); });
    } else {
      Append<uint8_t>(record_, kWord);
      Append(record_, value->integer);
      Append(record_, value->scale);
    }
  }
  record_.resize(size);
  Add({record_, {}, {}});
}

const Datum* Tape::Decode(Bytes cells, size_t width, Arena& arena) {
  auto* row = arena.Allocate<Datum>(width);
  Reader in(cells, sqlstate::kInternal);
  for (Datum* value = row; value < row + width; value++) {
    if (const auto cell = in.Read<uint8_t>(); cell == kWord) {
      *value = Datum::Integer(in.Read<int64_t>());
      value->scale = in.Read<uint8_t>();
    } else {
      *value = cell == kNull ? Datum::Null() : Datum::Of(arena.Copy(in.Sized()));
    }
  }
  return row;
}

void Tape::Add(const Record& record) {
  const size_t block_size = BlockSize(budget_);
  for (Bytes rest = record.whole; !rest.empty();) {
    const Bytes part = rest.substr(0, block_size - pending_.size());
    pending_ += part;
    rest.remove_prefix(part.size());
    if (pending_.size() == block_size) {
      Flush();
    }
  }
  rows_++;
}

void Tape::Finish() {
  if (!pending_.empty()) {
    pending_.resize(BlockSize(budget_));
    Flush();
  }
  pending_.shrink_to_fit();
  Buffer().swap(record_);
}

void Tape::Flush() {
  budget_.Poll();
  blocks_.push_back(budget_.cache()->Write(pending_));
  pending_.clear();
  charge_.Set(sizeof(Tape) + blocks_.capacity() * sizeof(Cache::Block));
}

const Tape::Record* Tape::Cursor::Next() {
  if (left_ == 0) {
    return nullptr;
  }
  left_--;
  record_.whole = Peek(Load<uint64_t>(Peek(sizeof(uint64_t)).data()));
  head_ += record_.whole.size();
  Reader in(record_.whole.substr(sizeof(uint64_t)), sqlstate::kInternal);
  record_.key = in.Take(in.Read<uint64_t>());
  record_.cells = in.rest();
  return &record_;
}

Bytes Tape::Cursor::Peek(size_t size) {
  if (window_.size() - head_ < size) {
    const size_t room = size + BlockSize(tape_.budget_);
    charge_.Set(room);
    Buffer window;
    window.reserve(room);
    window.append(window_, head_);
    while (window.size() < size) {
      tape_.budget_.Poll();
      tape_.budget_.cache()->ReadAll({tape_.blocks_.at(next_block_++).id()},
                                     [&](size_t /*i*/, Bytes block) { window += block; });
    }
    window_.swap(window);
    head_ = 0;
  }
  return Bytes(window_).substr(head_, size);
}

}  // namespace fedb
