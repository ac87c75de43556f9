#pragma once

#include <vector>

#include "store/index_run.h"
#include "store/partition.h"

namespace fedb {

// Sorted runs whose sizes at least halve, so that adding a key costs a logarithm. Large runs are merged a part at a
// time: keys move from the front of the old runs to the end of the new one, so each is always in exactly one run.
// Readers may run together.
class IndexLevels {
 public:
  // If the keys vary in size, leaves in the cache are padded.
  IndexLevels(MemoryPool& pool, bool padded) : pool_(pool), padded_(padded) {}

  size_t size() const;
  std::vector<IndexRun::Cursor> Cursors() const;

  // The items are in order. It also does their share of the merging.
  void Add(const std::vector<IndexRun::Item>& items);

  // Has Purge drop the keys of these slots. The ranges ascend by both ends.
  void Condemn(std::vector<SlotRange> slots);

  // Does a part of the work, and tells whether any was left.
  bool Purge();

 private:
  using Run = std::unique_ptr<IndexRun>;

  struct Level {
    Run run;
    std::vector<Run> sources;  // While they are being merged into the run.
    bool condemned = false;    // It may have keys to drop.
    bool purging = false;      // Its run has none of them.
  };

  Run NewRun() const { return std::make_unique<IndexRun>(pool_, padded_); }
  bool IsCondemned(uint64_t slot) const;
  void StartMerge(Level& level) const;
  void Merge(size_t work);

  // Moves about so many keys, and gives how many.
  size_t Advance(Level& level, size_t work) const;

  MemoryPool& pool_;
  const bool padded_;
  std::vector<Level> levels_;
  std::vector<SlotRange> condemned_;
};

}  // namespace fedb
