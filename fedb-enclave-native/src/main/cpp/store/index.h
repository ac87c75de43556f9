#pragma once

#include <map>

#include "store/editor.h"
#include "store/index_levels.h"
#include "store/view.h"

namespace fedb {

// The keys from `low` up to, but not including, `end`.
struct KeyRange {
  Buffer low;
  Buffer end;

  static KeyRange All();

  // The keys that start with these bytes, and perhaps more where the index has cut keys short.
  static KeyRange StartingWith(Bytes prefix);
};

// The ordered indexes of a partition: one for each order that is asked for, built when first used. An order is that of
// the values, or a collation's. The newest values are in no index and are left for the caller to scan. Thread-safe.
class Index {
 public:
  static constexpr int32_t kOwnOrder = 0;

  struct Candidates {
    std::vector<uint64_t> slots;  // Ascending. Some may have been deleted.
    uint64_t scan_from = 0;       // The slots from here on were not considered.
  };

  explicit Index(Partition& partition) : partition_(partition) {}

  // Sets the key that an index keeps of a value. Under a collation the value is the text's sort key, as a bytea.
  static void MakeKey(Type type, const Datum& value, int32_t order, Buffer& key);

  // Likewise from the text itself.
  static void MakeKeyOfValue(Type type, const Datum& value, int32_t order, Arena& scratch, Buffer& key);

  // The ranges do not overlap. If they hold more than `most`, or so much that a scan is quicker, it considers no slots.
  Candidates Find(const std::vector<KeyRange>& ranges, int32_t order = kOwnOrder, uint64_t most = UINT64_MAX);

  // The key that so many entries of the ranges come before. Gives nothing if there is none, or if a scan is quicker
  // than looking up so many.
  std::optional<Buffer> KeyAtRank(const std::vector<KeyRange>& ranges, int32_t order, uint64_t rank, bool descending);

  // Drops the keys of the values that have been deleted. Lookups go on meanwhile.
  void Purge();

 private:
  struct Ordered {
    Ordered(MemoryPool& pool, bool padded) : levels(pool, padded) {}

    IndexLevels levels;
    uint64_t end_slot = 0;
  };

  // Calls `read` with the order's index, which is nearly up to date, under the lock.
  template <typename Read>
  auto Reading(int32_t order, Read read);

  // Drops all indexes if the change fails.
  template <typename Change>
  auto Changing(Change change);

  size_t WorthwhileCandidates(const Ordered& index) const;
  bool IsBehind(const Ordered& index) const;
  Ordered& CatchUp(int32_t order);
  void CondemnDeleted();

  // Indexes as many of the next slots below this one as can be sorted in memory.
  void AddRun(Ordered& index, int32_t order, uint64_t end);

  Partition& partition_;
  platform::Lock lock_;
  std::map<int32_t, Ordered> orders_;
  uint64_t restored_values_ = 0;
};

}  // namespace fedb
