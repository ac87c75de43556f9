#pragma once

#include "exec/accumulator.h"
#include "exec/key_table.h"
#include "exec/sorted_values.h"
#include "exec/sorter.h"

namespace fedb {

// Groups in memory, numbered in order of first appearance, and their aggregates.
class GroupTable {
 public:
  GroupTable(const Group& group, Evaluator& evaluator, Budget& budget);

  // Whether it has outgrown its share of memory. Once true, this stays so.
  bool full() const { return full_; }

  // What tells a row's group from all others, until the next call. The keys that the set lacks must be NULL.
  Bytes KeyOf(size_t set, const Vector* keys, Row row) {
    key_.clear();
    if (group_.sets.size() > 1) {
      Append(key_, static_cast<uint32_t>(set));
    }
    for (size_t i = 0; i < group_.keys.size(); i++) {
      AppendKey(group_.keys[i].type, keys[i][row], key_);
    }
    return key_;
  }

  // The same for each selected row, by row. They are valid until the evaluator is reset.
  const KeyTable::Key* KeysOf(size_t set, const Vector* keys, const Chunk& chunk);

  std::optional<size_t> LookUp(const KeyTable::Key& key) { return groups_.LookUp(key); }

  // Adds the group if it is new, even to a full table.
  KeyTable::Found Find(size_t set, const Vector* keys, Row row) {
    return Find(KeyTable::Key(KeyOf(set, keys, row)), keys, row);
  }

  KeyTable::Found Find(const KeyTable::Key& key, const Vector* keys, Row row) {
    const KeyTable::Found found = groups_.Find(key);
    if (found.added) {
      AddGroup(keys, row);
    }
    return found;
  }

  // Adds each selected row to the aggregates of groups[row].
  void AddRows(const Chunk& chunk, const size_t* groups);

  // As Step::Drain. The rows are valid until the evaluator is reset.
  Chunk Drain(size_t max_rows);

 private:
  void AddGroup(const Vector* keys, Row row);
  void NoteGrowth();
  bool IsNew(size_t aggregate, size_t group, Vector values, Row row);
  void AddDeferred();
  Datum Result(size_t aggregate, size_t group);

  const Group& group_;
  Evaluator& evaluator_;
  Budget& budget_;
  Arena values_;
  Charge charge_;
  KeyTable groups_;
  std::vector<const Datum*> key_rows_;
  std::vector<std::vector<Accumulator>> states_;       // By aggregate, then by group.
  std::vector<std::unique_ptr<SortedValues>> sorted_;  // By aggregate; null if it takes values as they come.
  KeyTable seen_;                                      // The values that DISTINCT aggregates have had.
  std::optional<Sorter> deferred_;                     // Those that first came when the table was full.
  Buffer key_;
  bool full_ = false;
  size_t drained_ = 0;
};

}  // namespace fedb
