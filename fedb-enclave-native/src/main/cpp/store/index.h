#pragma once

#include <vector>

#include "store/editor.h"
#include "store/index_run.h"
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

// An ordered index of a partition, built when first used. It keeps sorted runs whose sizes at least halve, so that
// adding a value costs a logarithm. The newest values are in no run and are left for the caller to scan. Thread-safe.
class Index {
 public:
  struct Candidates {
    std::vector<uint64_t> slots;  // Ascending. Some may have been deleted.
    uint64_t scan_from = 0;       // The slots from here on were not considered.
  };

  explicit Index(Partition& partition) : partition_(partition) {}

  // The ranges do not overlap. If they hold so much that a scan is quicker, it considers no slots.
  Candidates Find(const std::vector<KeyRange>& ranges);

  // A key with at least so many entries of the ranges up to it, or down to it, and not many times more. Gives nothing
  // if there are few in all, or if a scan is quicker than looking up so many.
  std::optional<Buffer> KeyAtRank(const std::vector<KeyRange>& ranges, uint64_t rank, bool descending);

  // Drops the keys of the values that have been deleted.
  void Purge();

 private:
  using Run = std::unique_ptr<IndexRun>;

  void Refresh();
  size_t WorthwhileCandidates() const;
  bool IsBehind() const;
  void CatchUp();
  void Clear();
  Run NewRun() const;

  // Indexes as many of the next slots below this one as can be sorted in memory.
  void AddRun(uint64_t end);

  // These use up the runs that they are given.
  Run Merge(IndexRun& a, IndexRun& b) const;
  Run Without(IndexRun& run, const std::vector<SlotRange>& deleted) const;

  Partition& partition_;
  platform::Lock lock_;
  std::vector<Run> runs_;
  uint64_t end_slot_ = 0;
  uint64_t restored_values_ = 0;
};

}  // namespace fedb
