#pragma once

#include "base/cache.h"
#include "store/page_values.h"

namespace fedb {

// What fedb.page has of a page or a table.
struct StoredCopy {
  uint64_t id = 0;          // 0 if there is none.
  uint32_t checkpoint = 0;  // The one of this start that wrote it, or 0.
  bool dirty = true;

  // A checkpoint that is not known to have committed counts as lost, which is right either way.
  bool IsCurrent(uint32_t last_committed) const { return !dirty && checkpoint <= last_committed; }
};

// The slots from `first` up to the next page or the end of the frame. Their values are in memory, or else in the cache,
// or else only stored. It holds at least one, except while an Editor works on it.
struct Page {
  explicit Page(uint64_t first) : first(first) {}
  ~Page() { delete values.load(); }

  PageValues* resident() const { return values.load(std::memory_order_acquire); }

  void NoteUse() const {
    if (!used.load(std::memory_order_relaxed)) {
      used.store(true, std::memory_order_relaxed);
    }
  }

  // The same, for a reader who may come again.
  void NoteRead(const PageValues& read) const {
    NoteUse();
    if (count == kFrameSlots && read.dense()) {
      full_heap.store(read.heap(), std::memory_order_relaxed);
      full_codes.store(read.codes(), std::memory_order_relaxed);
      full_cells.store(read.cells(), std::memory_order_release);
    }
  }

  // Tells whether it has been used since the last call. Needs the exclusive lock.
  bool TakeUse() {
    full_cells.store(nullptr, std::memory_order_relaxed);
    return used.exchange(false, std::memory_order_relaxed);
  }

  const uint64_t first;

  // A short cut for Get, set only while the page is in memory, marked as used, and has a value in each slot of its
  // frame.
  mutable std::atomic<const char*> full_cells{nullptr};
  mutable std::atomic<const char*> full_heap{nullptr};
  mutable std::atomic<const uint8_t*> full_codes{nullptr};

  mutable std::atomic<PageValues*> values{nullptr};  // Owned. A View may set it, but only an exclusive lock clears it.
  mutable std::atomic<bool> used{false};
  uint16_t count = 0;
  uint16_t stored_count = 0;
  std::unique_ptr<Page> lower;  // In the same frame.
  Cache::Block cached;
  StoredCopy stored;
};

// Finds a partition's pages. Each restore leaves a gap of billions in the slots, so it has three levels, all with
// holes. Not thread-safe.
class PageDirectory {
 public:
  static constexpr size_t kTableFrames = 1024;
  static constexpr size_t kTableSlots = kTableFrames * kFrameSlots;

  struct Table {
    std::array<std::unique_ptr<Page>, kTableFrames> frames;  // The highest page of each.
    size_t pages = 0;
    StoredCopy stored;
    std::vector<uint64_t> obsolete;  // Stored pages that only the table's stored copy still needs.
  };

  explicit PageDirectory(MemoryPool& pool) : holding_(pool, MemoryPool::kDirectories) {}

  // Above the number of every table.
  size_t table_count() const { return shelves_.size() * kShelfTables; }

  Table* table(size_t number) const {
    const Shelf* shelf = number / kShelfTables < shelves_.size() ? shelves_[number / kShelfTables].get() : nullptr;
    return shelf == nullptr ? nullptr : (*shelf)[number % kShelfTables].get();
  }

  // The lowest number from this one on that has a table, or else one that is at least table_count().
  size_t NextTable(size_t number) const;

  Page* Find(uint64_t slot) const {
    Page* page = HighestOfFrame(slot);
    while (page != nullptr && __builtin_expect(page->first > slot, 0)) {
      page = page->lower.get();
    }
    return page;
  }

  // The first page that has any of the slots in [from, end), or null.
  Page* FirstIn(uint64_t from, uint64_t end) const;
  uint64_t EndOf(const Page& page) const;

  // Takes over the slots from `first` on from the page that has them.
  Page& Add(uint64_t first);
  void Drop(Page& page);

  // Notes that the page's copies are out of date.
  void Touch(Page& page);

  // Frees the tables that have no pages, here or in the checkpoint.
  void DropEmptyTables(uint32_t last_committed);

 private:
  static constexpr size_t kShelfTables = 256;
  using Shelf = std::array<std::unique_ptr<Table>, kShelfTables>;

  Table& OpenTable(size_t number);

  Page* HighestOfFrame(uint64_t slot) const {
    const Table* found = table(slot / kTableSlots);
    return found == nullptr ? nullptr : found->frames[slot / kFrameSlots % kTableFrames].get();
  }

  Page* LowestAbove(uint64_t slot) const;
  std::unique_ptr<Page>& LinkTo(uint64_t slot);

  std::vector<std::unique_ptr<Shelf>> shelves_;
  Holding holding_;
};

}  // namespace fedb
