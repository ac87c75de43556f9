#pragma once

#include "store/page_directory.h"
#include "store/pager.h"
#include "value/datum.h"

namespace fedb {

// The layout of io.fedb.protocol.Fid.
constexpr int64_t kMaxPartition = 32'766;
constexpr uint64_t kFidStride = 251;
constexpr uint64_t kSlotEnd = uint64_t{1} << 40;

struct SlotRange {
  uint64_t first;
  uint64_t end;
};

// The values of one column, in pages that their slots index. Slots only grow, and are never used twice.
//
// All access is through a View or an Editor, which hold the partition's lock for a batch. That is what lets a page's
// memory be freed at once, and makes every slot below next_slot() settled. A thread may have only one at a time.
class Partition {
 public:
  static constexpr size_t kPageSlots = kFrameSlots;

  class View;
  class Editor;

  Partition(uint16_t id, Type type, uint64_t first_slot, Pager& pager)
      : id_(id), type_(type), width_(WidthOf(type)), pager_(pager), pages_(pager), next_slot_(first_slot) {
    pager.Register(*this);
  }

  uint16_t id() const { return id_; }
  Type type() const { return type_; }
  MemoryPool& memory() const { return pager_; }

  // At least the size of any value of varying size. It needs no lock.
  size_t largest() const { return largest_.load(std::memory_order_relaxed); }

  // Notes that a program can store values of up to this size, whichever it then does store. It needs no lock.
  void Expect(size_t size);

  uint64_t FidOf(uint64_t slot) const { return (uint64_t{id_} << 48) + slot * kFidStride; }

  // Gives a slot that no partition has, unless the FID is well-formed and one of this partition's.
  uint64_t SlotOf(uint64_t fid) const { return SlotAt(fid - FidOf(0)); }

 private:
  friend class Checkpoints;
  friend class Pager;

  using Loaded = std::vector<std::unique_ptr<PageValues>>;

  // Multiplying by the stride's inverse modulo 2^64 divides its multiples exactly, and sends all else above 2^56.
  static uint64_t SlotAt(uint64_t offset) {
    constexpr uint64_t kInverse = 0x28CBFBEB9A020A33;
    static_assert(kInverse * kFidStride == 1);
    return offset * kInverse;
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

  platform::Lock& LockAfterMakingRoom() const {
    pager_.MakeRoom();
    return lock_;
  }

  // How many pages to ask the host for at once.
  size_t PagesPerRead() const;

  // Reads pages that are not in memory. The caller holds the lock.
  Loaded Read(const std::vector<const Page*>& pages) const;

  // Leaves the values with the caller if another thread was quicker.
  static void Install(const Page& page, std::unique_ptr<PageValues>& values);

  // The most that a value can take, if the column's declared type allows only short ones. Padding beyond that would
  // hide nothing, and a page's size then follows from its count of values.
  std::optional<size_t> ShortBound() const;

  void Encode(const Page& page, const PageValues& values, std::optional<size_t> bound, Buffer& out) const;

  // Moves the hand on until a batch is freed, and tells whether it reached the end. The lock is held exclusively.
  bool Evict(bool use_cache);

  const uint16_t id_;
  const Type type_;
  const size_t width_;
  Pager& pager_;
  mutable platform::Lock lock_;
  PageDirectory pages_;
  uint64_t next_slot_;
  uint64_t live_values_ = 0;
  uint64_t restored_values_ = 0;
  std::atomic<size_t> largest_{0};
  std::atomic<size_t> expected_size_{0};
  size_t expected_page_bytes_ = 0;
  uint64_t hand_ = 0;

  // Counts the times that slots in use went to another page, which a checkpoint under way could miss.
  uint64_t splits_ = 0;

  // Kept for the index, once it asks, and unless there are too many.
  std::optional<std::vector<SlotRange>> deleted_;
};

}  // namespace fedb
