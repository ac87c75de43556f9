#include "store/pager.h"

#include "store/partition.h"

namespace fedb {

void Pager::Register(Partition& partition) {
  const platform::Exclusive guard(lock_);
  partitions_.push_back(&partition);
}

void Pager::Evict(bool wait, Partition* held, bool must) {
  try {
    // The hand finishes its round, clears the marks of use in the next, and can take any page in the third.
    for (size_t passed = 0; host_ && IsTight() && used(kPages) > 0;) {
      size_t turn = turn_;
      Partition* partition = nullptr;
      {
        const platform::Shared guard(lock_);
        if (passed >= 3 * partitions_.size()) {
          return;
        }
        partition = partitions_[turn % partitions_.size()];
      }
      if (Sweep(*partition, batch_bytes(), wait, held)) {
        turn_.compare_exchange_strong(turn, turn + 1);
        passed++;
      }
      // What one thread frees, the allocator may not offer to another.
      if (++sweeps_ * batch_bytes() > std::max<size_t>(limit() / 4, 256 << 20) && wait) {
        sweeps_ = 0;
        platform::ReturnFreeMemory();
      }
    }
  } catch (const Error&) {
    if (must && used() > limit()) {
      throw;
    }
  }
}

// Tells whether the hand is done with the partition.
bool Pager::Sweep(Partition& partition, size_t bytes, bool wait, Partition* held) {
  if (&partition == held) {
    return partition.Evict(bytes);
  }
  if (wait) {
    partition.lock_.AcquireExclusive();
  } else if (!partition.lock_.TryAcquireExclusive()) {
    return true;
  }
  const platform::Exclusive guard(partition.lock_, platform::AlreadyHeld());
  // Others may have made room meanwhile.
  return IsTight() && partition.Evict(bytes);
}

}  // namespace fedb
