#pragma once

#include <vector>

#include "store/partition.h"

namespace fedb {

// The keys from `low` up to, but not including, `end`.
struct KeyRange {
  Buffer low;
  Buffer end;

  static KeyRange All();

  // The keys that start with these bytes, and perhaps more where the index has cut keys short.
  static KeyRange StartingWith(Bytes prefix);
};

// An ordered index of a partition, built when first used. It keeps sorted runs whose sizes at least halve, so that
// adding a value costs a logarithm. The newest values are in no run and are left for the caller to scan. Thread-safe.
class Index {
 public:
  struct Candidates {
    std::vector<uint64_t> slots;  // Ascending. Some may have been deleted.
    uint64_t scan_from = 0;       // The slots from here on were not considered.
  };

  explicit Index(const Partition& partition) : partition_(partition) {}

  // The ranges do not overlap. If they hold so much that a scan is quicker, it considers no slots.
  Candidates Find(const std::vector<KeyRange>& ranges);

  // A key with at least so many entries of the ranges up to it, or down to it, and not many times more. Gives nothing
  // if there are few in all, or if a scan is quicker than looking up so many.
  std::optional<Buffer> KeyAtRank(const std::vector<KeyRange>& ranges, uint64_t rank, bool descending);

 private:
  struct Entry {
    uint64_t prefix;
    uint64_t slot;
    uint64_t key;  // Its offset in the run's keys, then a byte for its size.
  };

  struct Run {
    std::vector<Entry> entries;
    Buffer keys;

    Bytes KeyOf(const Entry& entry) const { return {keys.data() + (entry.key >> 8), entry.key & 0xFF}; }
    void Add(uint64_t slot, Bytes key);
    size_t LowerBound(Bytes key) const;
  };

  void Refresh();
  size_t WorthwhileCandidates() const;
  bool IsBehind() const;
  void CatchUp();
  Run Merge(const Run& a, const Run& b) const;

  const Partition& partition_;
  platform::Lock lock_;
  std::vector<Run> runs_;
  uint64_t end_slot_ = 0;
  uint64_t restored_values_ = 0;
};

}  // namespace fedb
