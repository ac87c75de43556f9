#pragma once

#include <atomic>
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

  // The size of the largest value that it ever held.
  size_t largest() const { return largest_.load(std::memory_order_relaxed); }

  uint64_t FidOf(uint64_t slot) const { return (uint64_t{id_} << 48) + slot * kFidStride; }

  uint64_t SlotOf(uint64_t fid) const {
    const uint64_t offset = fid - FidOf(0);
    const uint64_t slot = offset / kFidStride;
    Require(slot * kFidStride == offset && slot < kSlotEnd, sqlstate::kDataCorrupted,
            "a confidential column holds a number that is not one of its field identifiers");
    return slot;
  }

 private:
  static constexpr size_t kTablePages = 1024;
  static constexpr size_t kTableSlots = kTablePages * kPageSlots;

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

  Bytes ValueAt(const Page& page, size_t index) const {
    return width_ != 0 ? Bytes(page.cells.get() + index * width_, width_)
                       : slabs_.Get(LoadNative<Slabs::Ref>(page.cells.get() + index * sizeof(Slabs::Ref)));
  }

  std::optional<Bytes> Find(uint64_t slot) const {
    const Page* page = FindPage(slot);
    const size_t index = slot % kPageSlots;
    return page != nullptr && page->Has(index) ? std::optional(ValueAt(*page, index)) : std::nullopt;
  }

  void Insert(uint64_t slot, Bytes value) {
    Page* page = FindPage(slot);
    if (page == nullptr) {
      page = &AddPage(slot);
    }
    const size_t index = slot % kPageSlots;
    if (width_ != 0) {
      Require(value.size() == width_, sqlstate::kInternal, "a value has the wrong size for its partition");
      CopyBytes(page->cells.get() + index * width_, value);
    } else {
      StoreNative(page->cells.get() + index * sizeof(Slabs::Ref), slabs_.Add(value));
      if (value.size() > largest()) {
        largest_.store(value.size(), std::memory_order_relaxed);
      }
    }
    page->live[index / 64] |= uint64_t{1} << (index % 64);
    page->count++;
    live_values_++;
  }

  Page& AddPage(uint64_t slot);

  const uint16_t id_;
  const Type type_;
  const size_t width_;
  mutable platform::Lock lock_;
  std::vector<std::unique_ptr<Table>> tables_;
  Slabs slabs_;
  uint64_t next_slot_;
  uint64_t live_values_ = 0;
  uint64_t restored_values_ = 0;
  std::atomic<size_t> largest_{0};
};

// Shared access. The bytes that it gives are valid until it is dropped.
class Partition::View {
 public:
  explicit View(const Partition& partition) : partition_(partition), guard_(partition.lock_) {}

  uint64_t next_slot() const { return partition_.next_slot_; }
  uint64_t live_values() const { return partition_.live_values_; }
  uint64_t restored_values() const { return partition_.restored_values_; }

  std::optional<Bytes> Find(uint64_t slot) const { return partition_.Find(slot); }

  Bytes Get(uint64_t fid) const {
    const auto value = Find(partition_.SlotOf(fid));
    Require(value.has_value(), sqlstate::kDataCorrupted, "a field identifier has no value in the enclave's store");
    return *value;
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
        visit(slot, partition_.ValueAt(page, slot % kPageSlots));
      }
    }
    return end;
  }

 private:
  uint64_t SkipGap(uint64_t from, uint64_t end) const;

  const Partition& partition_;
  platform::Shared guard_;
};

// Exclusive access.
class Partition::Editor {
 public:
  explicit Editor(Partition& partition) : partition_(partition), guard_(partition.lock_) {}

  // Gives the value's fresh slot.
  uint64_t Put(Bytes value) {
    const uint64_t slot = partition_.next_slot_;
    Require(slot < kSlotEnd - 1, sqlstate::kLimitExceeded, "a confidential column has run out of field identifiers");
    partition_.Insert(slot, value);
    partition_.next_slot_ = slot + 1;
    return slot;
  }

  // Puts a logged value back. Doing so again is harmless.
  void Restore(uint64_t slot, Bytes value);

  // Does nothing if the slot is empty.
  void Delete(uint64_t slot);

 private:
  Partition& partition_;
  platform::Exclusive guard_;
};

}  // namespace fedb
