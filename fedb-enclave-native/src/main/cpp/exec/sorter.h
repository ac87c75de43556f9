#pragma once

#include <list>

#include "exec/program.h"
#include "exec/tape.h"

namespace fedb {

// Gives rows back in the order of their keys, which must all differ. Whenever the rows outgrow the statement's share of
// memory they go to a tape, in order, and in the end the tapes are merged.
class Sorter {
 public:
  // The size that keys of this type are padded to on a tape: that of the longest value that pages pad. The keys of a
  // collation are BYTEAs of several bytes a character.
  static size_t ShortestKey(Type type) {
    const size_t bytes = WidthOf(type) != 0 ? 16 : kMinSealedSize * (type == Type::kBytea ? 8 : 1);
    return bytes + sizeof(uint64_t);
  }

  static size_t ShortestKey(const Sort& sort);

  Sorter(Budget& budget, size_t shortest_key)
      : budget_(budget), shortest_key_(shortest_key), rows_(std::make_unique<Arena>(budget)), charge_(budget) {}

  // Until the first Take, how many rows it has, and how many of them are in memory.
  size_t size() const { return spilled_ + entries_.size(); }
  size_t in_memory() const { return entries_.size(); }

  // All rows have one width.
  void Add(Bytes key, const Vector* columns, size_t width, Row row);

  // Of the rows in memory, which must be more, keeps only the first so many. Gives the key of the next.
  Buffer KeepFirst(size_t count);

  // Once all rows have come, gives the next ones, or none at the end, and their keys if there is room for `max_rows` of
  // those. They are valid until the next call, and as long as the arena.
  Chunk Take(size_t max_rows, Arena& arena, Bytes* keys = nullptr);

 private:
  struct Entry {
    uint64_t prefix;
    Bytes key;
    const Datum* row;

    bool operator<(const Entry& other) const {
      return prefix != other.prefix ? prefix < other.prefix : key < other.key;
    }
  };

  // Reads several tapes as one.
  class Merger {
   public:
    void Add(const Tape& tape);

    // As a Cursor's.
    const Tape::Record* Next();

   private:
    struct Head {
      Entry entry;
      const Tape::Record* record;
      Tape::Cursor* cursor;

      // A heap has the greatest first.
      bool operator<(const Head& other) const { return other.entry < entry; }
    };

    void Advance(Tape::Cursor& cursor);

    std::list<Tape::Cursor> cursors_;
    std::vector<Head> heap_;
    Tape::Cursor* last_ = nullptr;
  };

  void SortEntries();
  void Spill();
  void FreeEntries();
  void StartMerging();

  Budget& budget_;
  const size_t shortest_key_;
  size_t width_ = 0;

  std::unique_ptr<Arena> rows_;
  Charge charge_;
  std::vector<Entry> entries_;
  size_t bytes_ = 0;  // That the entries would take on a tape.
  size_t taken_ = 0;

  std::list<Tape> tapes_;
  size_t spilled_ = 0;
  size_t longest_ = 0;  // Of the records on tapes.
  std::optional<Merger> merger_;
};

}  // namespace fedb
