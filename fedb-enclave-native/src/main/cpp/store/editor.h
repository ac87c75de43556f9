#pragma once

#include "store/partition.h"

namespace fedb {

// Exclusive access.
class Partition::Editor {
 public:
  explicit Editor(Partition& partition) : partition_(partition), guard_(partition.LockAfterMakingRoom()) {}

  // Stores what `next` gives, so many times, in fresh consecutive slots, and gives the first. It stores all or none.
  template <typename Next>
  uint64_t Put(size_t count, Next next) {
    const uint64_t first = partition_.next_slot_;
    RequireSlots(count);
    Fill(first, first + count, next);
    return first;
  }

  // Puts logged values back. Doing so again is harmless.
  template <typename Next>
  void Restore(uint64_t slot, size_t count, Next next) {
    Require(slot < kSlotEnd && count < kSlotEnd - slot, sqlstate::kDataCorrupted,
            "the log has a slot that is out of range");
    for (const uint64_t end = slot + count; slot < end;) {
      const uint64_t taken = FirstTaken(slot, end);
      if (taken == slot) {
        Require(Load(*partition_.pages_.Find(slot)).At(slot % kFrameSlots) == next(), sqlstate::kDataCorrupted,
                "the log has two values for one field identifier");
        slot++;
      } else {
        partition_.restored_values_++;
        Fill(slot, taken, next);
        slot = taken;
      }
    }
  }

  // Does nothing if the slot is empty.
  void Delete(uint64_t slot) { DeleteRange(slot, slot + 1); }

  // Deletes whatever the slots in [from, end) hold. Pages that lie within are not read.
  void DeleteRange(uint64_t from, uint64_t end);

  // Ranges that cover the deletions since the last call. Gives nothing the first time, or if they were too many.
  std::optional<std::vector<SlotRange>> TakeDeleted() {
    return std::exchange(partition_.deleted_, std::vector<SlotRange>());
  }

 private:
  template <typename Next>
  void Fill(uint64_t first, uint64_t end, Next& next) {
    uint64_t slot = first;
    try {
      Bytes value;
      for (bool pending = false; slot < end;) {
        value = pending ? value : next();
        Page& page = PageToFill(slot, value.size());
        const uint64_t frame = slot / kFrameSlots * kFrameSlots;
        const uint64_t stop = std::min(end, partition_.pages_.EndOf(page));
        size_t largest = value.size();
        auto measured = [&] {
          const Bytes given = next();
          largest = std::max(largest, given.size());
          return given;
        };
        partition_.WithWidth([&](auto width) {
          slot = frame + page.resident()->Fill(slot - frame, stop - frame, width, value, measured);
        });
        pending = slot < stop;
        NoteFilled(page, slot, largest);
      }
    } catch (...) {
      DeleteRange(first, std::min(end, slot + 1));
      throw;
    }
  }

  void RequireSlots(size_t count) const;

  // The first slot in [from, end) that has a value, or one before which there is none.
  uint64_t FirstTaken(uint64_t from, uint64_t end);

  PageValues& Load(Page& page);
  Page& AddPage(uint64_t first, std::unique_ptr<PageValues> values);
  Page& PageToFill(uint64_t slot, size_t size);
  Page& Split(Page& page, uint64_t slot);
  void NoteFilled(Page& page, uint64_t end, size_t largest);
  void DeleteWithin(Page& page, uint64_t from, uint64_t end);
  void NoteDeleted(uint64_t from, uint64_t end);

  Partition& partition_;
  platform::Exclusive guard_;
};

}  // namespace fedb
