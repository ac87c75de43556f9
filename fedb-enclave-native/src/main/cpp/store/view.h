#pragma once

#include "store/partition.h"

namespace fedb {

// Shared access. It reads pages that are not in memory, and may fail for that. The bytes that it gives are valid until
// its next call.
class Partition::View {
 public:
  explicit View(const Partition& partition) : partition_(partition), guard_(partition.LockAfterMakingRoom()) {}

  uint64_t next_slot() const { return partition_.next_slot_; }
  uint64_t live_values() const { return partition_.live_values_; }
  uint64_t restored_values() const { return partition_.restored_values_; }

  std::optional<Bytes> Find(uint64_t slot) const;

  // Reads the pages of some of the first slots, which ascend, and gives how many. What Find then gives for all of those
  // stays valid together.
  size_t Prefetch(const uint64_t* slots, size_t count) const;

  // Calls visit(i, value) for each i below `count` for which fid_at(i) gives a FID. Fails if one has no value. The
  // calls are in order only if all pages are in memory.
  template <typename FidAt, typename Visit>
  void Get(size_t count, FidAt fid_at, Visit visit) const {
    Misses misses;
    partition_.WithWidth([&](auto width) {
      // Each pass over a group fetches what the next one reads, so that the cache misses overlap.
      Group cells;  // NOLINT(cppcoreguidelines-pro-type-member-init): set before it is read.
      for (size_t next = 0; next < count;) {
        const size_t found = Locate(next, count, fid_at, width, cells, misses);
        for (size_t j = 0; width == 0 && j < found; j++) {
          const Bytes value = PageValues::ValueIn(cells[j].data, cells[j].heap, width);
          __builtin_prefetch(value.data());
          cells[j].data = value.data();
          cells[j].size = value.size();
        }
        for (size_t j = 0; j < found; j++) {
          visit(cells[j].index, Bytes(cells[j].data, width != 0 ? width : cells[j].size));
        }
      }
    });
    for (size_t at = 0; at < misses.size();) {
      for (const size_t end = ReadMisses(misses, at); at < end; at++) {
        visit(misses[at].index, misses[at].value);
      }
    }
  }

  // No value has a lower slot.
  uint64_t lowest_slot() const {
    const Page* page = partition_.pages_.FirstIn(0, next_slot());
    return page == nullptr ? next_slot() : page->first;
  }

  // Finds the first page that has any of the slots in [from, end), and calls visit(values, the first slot of their
  // frame, from, end) with those slots' indexes. Gives where to go on from.
  template <typename Visit>
  uint64_t VisitPage(uint64_t from, uint64_t end, Visit visit) const {
    const Page* page = partition_.pages_.FirstIn(from, end);
    if (page == nullptr) {
      return end;
    }
    const PageValues& values = ValuesToScan(*page, end);
    const uint64_t frame = page->first / kFrameSlots * kFrameSlots;
    end = std::min(end, partition_.pages_.EndOf(*page));
    visit(values, frame, std::max(from, frame) - frame, end - frame);
    return end;
  }

  // As VisitPage, but calls visit(slot, value) for each value.
  template <typename Visit>
  uint64_t ScanPage(uint64_t from, uint64_t end, Visit visit) const {
    return VisitPage(from, end, [&](const PageValues& values, uint64_t frame, size_t first, size_t last) {
      values.Scan(first, last, [&](size_t index, Bytes value) { visit(frame + index, value); });
    });
  }

  // As ScanPage, but calls visit(slot), and so need not read a full page.
  template <typename Visit>
  uint64_t ListPage(uint64_t from, uint64_t end, Visit visit) const {
    const Page* page = partition_.pages_.FirstIn(from, end);
    if (page == nullptr) {
      return end;
    }
    const uint64_t page_end = partition_.pages_.EndOf(*page);
    end = std::min(end, page_end);
    if (page->count != page_end - page->first) {
      return ScanPage(from, end, [&](uint64_t slot, Bytes /*value*/) { visit(slot); });
    }
    for (uint64_t slot = std::max(from, page->first); slot < end; slot++) {
      visit(slot);
    }
    return end;
  }

  // Whether a scan that goes on from here would find pages that this view has read ahead, and a new one would not.
  bool HasReadAhead(uint64_t from) const { return !borrowed_.empty() && borrowed_.back().page->first >= from; }

 private:
  struct Cell {
    size_t index;
    const char* data;
    union {
      const char* heap;
      size_t size;
    };
  };
  using Group = std::array<Cell, 64>;

  struct Miss {
    uint64_t slot;
    size_t index;
    Bytes value;
  };
  using Misses = std::vector<Miss>;

  // A page that has no room in the partition.
  struct Borrowed {
    const Page* page;
    std::unique_ptr<PageValues> values;
  };

  [[gnu::always_inline]] static void RequireValue(bool found) {
    Require(found, sqlstate::kDataCorrupted,
            "a confidential column holds a number that names no value in the enclave's store");
  }

  // Fills a group with the cells of the FIDs from `next` on, which it advances. Gives how many it found.
  template <typename FidAt, typename Width>
  size_t Locate(size_t& next, size_t count, FidAt& fid_at, Width width, Group& cells, Misses& misses) const {
    const uint64_t first_fid = partition_.FidOf(0);
    const PageDirectory& pages = partition_.pages_;
    size_t found = 0;
    size_t i = next;
    for (; i < count && found < cells.size(); i++) {
      if (const std::optional<uint64_t> fid = fid_at(i)) {
        const uint64_t slot = SlotAt(*fid - first_fid);
        const Page* page = pages.Find(slot);
        RequireValue(page != nullptr);
        const char* cell = page->full_cells.load(std::memory_order_acquire);
        const char* heap = width != 0 ? nullptr : page->full_heap.load(std::memory_order_relaxed);
        if (__builtin_expect(cell != nullptr, 1)) {
          const uint8_t* codes = width != 0 ? nullptr : page->full_codes.load(std::memory_order_relaxed);
          cell += (codes == nullptr ? slot % kFrameSlots : codes[slot % kFrameSlots]) * PageValues::CellSize(width);
        } else if (const PageValues* values = page->resident()) {
          page->NoteRead(*values);
          RequireValue(values->Has(slot % kFrameSlots));
          cell = values->CellOf(slot % kFrameSlots, width);
          heap = values->heap();
        } else {
          NoteMiss(misses, slot, i);
          continue;
        }
        __builtin_prefetch(cell);
        cells[found++] = {i, cell, {heap}};
      }
    }
    next = i;
    return found;
  }

  [[gnu::cold]] static void NoteMiss(Misses& misses, uint64_t slot, size_t index);

  // Finds the values of some misses from this one on, and gives their end. The first call sorts them by page.
  size_t ReadMisses(Misses& misses, size_t first) const;

  template <typename SlotFor>
  size_t PrefetchFor(size_t first, size_t end, SlotFor slot_of) const;

  const PageValues* AtHand(const Page& page) const;
  const PageValues& ValuesToScan(const Page& page, uint64_t end) const;
  void Fetch(const std::vector<const Page*>& pages, bool scanning) const;

  const Partition& partition_;
  platform::Shared guard_;
  mutable std::vector<Borrowed> borrowed_;  // Ascending.
};

}  // namespace fedb
