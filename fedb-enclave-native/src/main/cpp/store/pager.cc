#include "store/pager.h"

#include "store/partition.h"

namespace fedb {

void Pager::Register(Partition& partition) {
  const platform::Exclusive guard(lock_);
  partitions_.push_back(&partition);
}

void Pager::Evict(bool wait, Partition* held, bool must) {
  try {
    EvictWith(true, wait, held);
  } catch (const Error&) {
    EvictWith(false, wait, held);
    if (must && used() > limit()) {
      throw;
    }
  }
}

void Pager::EvictWith(bool use_cache, bool wait, Partition* held) {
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
    if (Sweep(*partition, wait, held, use_cache)) {
      turn_.compare_exchange_strong(turn, turn + 1);
      passed++;
    } else if (++batches_ * batch_bytes() > std::max<size_t>(limit() / 4, 256 << 20) && wait) {
      // What one thread frees, the allocator may not offer to another.
      batches_ = 0;
      platform::ReturnFreeMemory();
    }
  }
}

// Tells whether the hand is done with the partition.
bool Pager::Sweep(Partition& partition, bool wait, Partition* held, bool use_cache) {
  if (&partition == held) {
    return partition.Evict(use_cache);
  }
  if (wait) {
    partition.lock_.AcquireExclusive();
  } else if (!partition.lock_.TryAcquireExclusive()) {
    return true;
  }
  const platform::Exclusive guard(partition.lock_, platform::AlreadyHeld());
  // Others may have made room meanwhile.
  return IsTight() && partition.Evict(use_cache);
}

}  // namespace fedb
