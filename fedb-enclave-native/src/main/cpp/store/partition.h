#pragma once

#include <memory>
#include <vector>

#include "base/platform.h"
#include "store/slabs.h"
#include "value/datum.h"

namespace fedb {

// The layout of io.fedb.protocol.Fid.
constexpr int64_t kMaxPartition = 32'766;
constexpr uint64_t kFidStride = 251;
constexpr uint64_t kSlotEnd = uint64_t{1} << 40;

// The values of one column, in pages that their slots index. Slots only grow, and are never used twice.
//
// All access is through a View or an Editor, which hold the partition's lock for a batch. That is what lets a deleted
// value's memory be reused at once, and makes every slot below next_slot() settled.
class Partition {
 public:
  static constexpr size_t kPageSlots = 1024;

  class View;
  class Editor;

  Partition(uint16_t id, Type type, uint64_t first_slot)
      : id_(id), type_(type), width_(WidthOf(type)), next_slot_(first_slot) {}

  uint16_t id() const { return id_; }
  Type type() const { return type_; }

  // At least the size of any value of varying size. It needs no lock.
  size_t largest() const { return slabs_.largest(); }

  uint64_t FidOf(uint64_t slot) const { return (uint64_t{id_} << 48) + slot * kFidStride; }

  // Gives a slot that no partition has, unless the FID is well-formed and one of this partition's.
  uint64_t SlotOf(uint64_t fid) const { return SlotAt(fid - FidOf(0)); }

 private:
  static constexpr size_t kTablePages = 1024;
  static constexpr size_t kTableSlots = kTablePages * kPageSlots;

  // Multiplying by the stride's inverse modulo 2^64 divides its multiples exactly, and sends all else above 2^56.
  static uint64_t SlotAt(uint64_t offset) {
    constexpr uint64_t kInverse = 0x28CBFBEB9A020A33;
    static_assert(kInverse * kFidStride == 1);
    return offset * kInverse;
  }

  struct Page {
    std::array<uint64_t, kPageSlots / 64> live{};
    size_t count = 0;
    Memory cells;  // The values if their type has a fixed size, and otherwise their references into the slabs.

    bool Has(size_t index) const { return (live[index / 64] >> (index % 64) & 1) != 0; }
  };

  // Each start of the enclave leaves a gap in the slots, so the directory has two levels and both have holes.
  using Table = std::array<std::unique_ptr<Page>, kTablePages>;

  Page* FindPage(uint64_t slot) const {
    const size_t table = slot / kTableSlots;
    return table < tables_.size() && tables_[table] ? (*tables_[table])[slot / kPageSlots % kTablePages].get()
                                                    : nullptr;
  }

  // Calls `use` with the width as a compile-time constant, so that a batch's loop moves each value in one step.
  template <typename Use>
  void WithWidth(Use use) const {
    switch (width_) {
      case 0:
        return use(std::integral_constant<size_t, 0>());
      case 4:
        return use(std::integral_constant<size_t, 4>());
      case 8:
        return use(std::integral_constant<size_t, 8>());
      default:
        return use(width_);
    }
  }

  Bytes ValueAt(const char* cells, size_t index, size_t width) const {
    return width != 0 ? Bytes(cells + index * width, width)
                      : slabs_.Get(LoadNative<Slabs::Ref>(cells + index * sizeof(Slabs::Ref)));
  }

  std::optional<Bytes> Find(uint64_t slot) const {
    const Page* page = FindPage(slot);
    const size_t index = slot % kPageSlots;
    return page != nullptr && page->Has(index) ? std::optional(ValueAt(page->cells.get(), index, width_))
                                               : std::nullopt;
  }

  // Marks empty slots of one page as live, with zeros for values, and gives the first one's cell.
  char* Occupy(uint64_t first, size_t count);

  size_t cell_size() const { return width_ != 0 ? width_ : sizeof(Slabs::Ref); }

  const uint16_t id_;
  const Type type_;
  const size_t width_;
  mutable platform::Lock lock_;
  std::vector<std::unique_ptr<Table>> tables_;
  Slabs slabs_;
  uint64_t next_slot_;
  uint64_t live_values_ = 0;
  uint64_t restored_values_ = 0;
};

// Shared access. The bytes that it gives are valid until it is dropped.
class Partition::View {
 public:
  explicit View(const Partition& partition) : partition_(partition), guard_(partition.lock_) {}

  uint64_t next_slot() const { return partition_.next_slot_; }
  uint64_t live_values() const { return partition_.live_values_; }
  uint64_t restored_values() const { return partition_.restored_values_; }

  std::optional<Bytes> Find(uint64_t slot) const { return partition_.Find(slot); }

  // Calls visit(i, value) for each i below `count` for which fid_at(i) gives a FID. Fails if one has no value.
  template <typename FidAt, typename Visit>
  void Get(size_t count, FidAt fid_at, Visit visit) const {
    partition_.WithWidth([&](auto width) {
      // Each pass over a group fetches what the next one reads, so that the cache misses overlap.
      Group cells;  // NOLINT(cppcoreguidelines-pro-type-member-init): set before it is read.
      for (size_t next = 0; next < count;) {
        const size_t found = Locate(next, count, fid_at, width, cells);
        for (size_t j = 0; width == 0 && j < found; j++) {
          const Bytes value = partition_.ValueAt(cells[j].data, 0, width);
          __builtin_prefetch(value.data());
          cells[j] = {cells[j].index, value.data(), value.size()};
        }
        for (size_t j = 0; j < found; j++) {
          visit(cells[j].index, Bytes(cells[j].data, width != 0 ? width : cells[j].size));
        }
      }
    });
  }

  // Calls visit(slot, value) for the slots in [from, end) of the first page that has any. Gives where to go on from.
  template <typename Visit>
  uint64_t ScanPage(uint64_t from, uint64_t end, Visit visit) const {
    from = SkipGap(from, end);
    if (from >= end) {
      return end;
    }
    const Page& page = *partition_.FindPage(from);
    end = std::min(end, (from / kPageSlots + 1) * kPageSlots);
    for (uint64_t slot = from; slot < end; slot++) {
      if (page.Has(slot % kPageSlots)) {
        visit(slot, partition_.ValueAt(page.cells.get(), slot % kPageSlots, partition_.width_));
      }
    }
    return end;
  }

  // As ScanPage, but calls visit(slot).
  template <typename Visit>
  uint64_t ListPage(uint64_t from, uint64_t end, Visit visit) const {
    return ScanPage(from, end, [&](uint64_t slot, Bytes /*value*/) { visit(slot); });
  }

 private:
  struct Cell {
    size_t index;
    const char* data;
    size_t size;
  };
  using Group = std::array<Cell, 64>;

  // Fills a group with the cells of the FIDs from `next` on, which it advances. Gives how many it found.
  template <typename FidAt, typename Width>
  size_t Locate(size_t& next, size_t count, FidAt& fid_at, Width width, Group& cells) const {
    const uint64_t first_fid = partition_.FidOf(0);
    size_t found = 0;
    size_t i = next;
    for (; i < count && found < cells.size(); i++) {
      if (const std::optional<uint64_t> fid = fid_at(i)) {
        const uint64_t slot = SlotAt(*fid - first_fid);
        const Page* page = partition_.FindPage(slot);
        Require(page != nullptr && page->Has(slot % kPageSlots), sqlstate::kDataCorrupted,
                "a confidential column holds a number that names no value in the enclave's store");
        const char* cell = page->cells.get() + slot % kPageSlots * (width != 0 ? width : sizeof(Slabs::Ref));
        __builtin_prefetch(cell);
        cells[found++] = {i, cell, width};
      }
    }
    next = i;
    return found;
  }

  uint64_t SkipGap(uint64_t from, uint64_t end) const;

  const Partition& partition_;
  platform::Shared guard_;
};

// Exclusive access.
class Partition::Editor {
 public:
  explicit Editor(Partition& partition) : partition_(partition), guard_(partition.lock_) {}

  // Stores what `next` gives, so many times, in fresh consecutive slots, and gives the first. It stores all or none.
  template <typename Next>
  uint64_t Put(size_t count, Next next) {
    const uint64_t first = partition_.next_slot_;
    Require(count < kSlotEnd - first, sqlstate::kLimitExceeded,
            "a confidential column has run out of field identifiers");
    Fill(first, first + count, next);
    return first;
  }

  // Puts a logged value back. Doing so again is harmless.
  void Restore(uint64_t slot, Bytes value);

  // Does nothing if the slot is empty.
  void Delete(uint64_t slot);

  // Deletes whatever the slots in [from, end) hold.
  void DeleteRange(uint64_t from, uint64_t end);

 private:
  template <typename Next>
  void Fill(uint64_t first, uint64_t end, Next next) {
    try {
      for (uint64_t slot = first; slot < end;) {
        const size_t count = std::min(end - slot, kPageSlots - slot % kPageSlots);
        char* const cells = partition_.Occupy(slot, count);
        partition_.WithWidth([&](auto width) { FillCells(cells, count, width, next); });
        slot += count;
      }
    } catch (...) {
      for (uint64_t slot = first; slot < end; slot++) {
        Delete(slot);
      }
      throw;
    }
  }

  template <typename Width, typename Next>
  void FillCells(char* cells, size_t count, Width width, Next& next) {
    Slabs& slabs = partition_.slabs_;
    for (size_t i = 0; i < count; i++) {
      const Bytes value = next();
      if (width == 0) {
        StoreNative(cells + i * sizeof(Slabs::Ref), slabs.Add(value));
      } else {
        Require(value.size() == width, sqlstate::kInternal, "a value has the wrong size for its partition");
        CopyBytes(cells + i * width, value);
      }
    }
  }

  Partition& partition_;
  platform::Exclusive guard_;
};

}  // namespace fedb
