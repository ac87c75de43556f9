#pragma once

#include "base/cache.h"
#include "base/memory_pool.h"
#include "store/archive.h"

namespace fedb {

class Partition;

// Keeps the store within its memory, by sending pages out to the cache. A clock hand goes round all pages and takes
// those that were not used since it last came by. Thread-safe.
//
// It starts a little below the limit, so that a reader, who cannot evict while it holds a partition's lock, finds room
// for the pages that it brings in.
class Pager final : public MemoryPool {
 public:
  Pager(size_t limit, std::shared_ptr<platform::Host> host)
      : MemoryPool(limit),
        host_(std::move(host)),
        cache_(host_.get()),
        slack_(std::min<size_t>(this->limit() / 32, 16 << 20)) {}

  platform::Host* host() const { return host_.get(); }
  Cache& cache() override { return cache_; }

  // Where pages come from that are neither in memory nor in the cache. It is set before there are any.
  const Archive& archive() const { return *archive_; }
  void set_archive(const Archive& archive) { archive_ = &archive; }

  // The number of the last checkpoint that is known to have committed.
  uint32_t last_checkpoint() const { return last_checkpoint_; }
  void set_last_checkpoint(uint32_t number) { last_checkpoint_ = number; }

  // The partition must not be dropped while others are in use.
  void Register(Partition& partition);

  // About how much to read or write in one go.
  size_t batch_bytes() const { return std::min<size_t>(slack_ / 2, 2 << 20); }

  // For a caller that holds no partition's lock, or else this one's exclusively. If the cache fails, it can drop
  // only pages that the last checkpoint has.
  void MakeRoom(Partition* held = nullptr) {
    if (IsTight()) {
      Evict(held == nullptr, held, false);
    }
  }

  // The same, but fails with the cache's error if that leaves the limit exceeded.
  void RequireRoom(Partition* held) {
    if (IsTight()) {
      Evict(held == nullptr, held, true);
    }
  }

  void Reclaim() override {
    if (IsTight()) {
      Evict(false, nullptr, true);
    }
  }

  // Whether a page that has just been read may stay. A scan displaces other pages only now and then: enough for a small
  // column to move in, too little for a large one to flush what it will need first next time.
  bool Admits(bool scanning) {
    constexpr unsigned kScanOdds = 32;
    return used() <= limit() && (!scanning || used() + 3 * slack_ <= limit() || ++scanned_ % kScanOdds == 0);
  }

 private:
  bool IsTight() const { return used() + slack_ > limit(); }
  void Evict(bool wait, Partition* held, bool must);
  void EvictWith(bool use_cache, bool wait, Partition* held);
  bool Sweep(Partition& partition, bool wait, Partition* held, bool use_cache);

  const std::shared_ptr<platform::Host> host_;
  Cache cache_;
  const size_t slack_;
  const Archive* archive_ = nullptr;
  std::atomic<uint32_t> last_checkpoint_{0};

  platform::Lock lock_;
  std::vector<Partition*> partitions_;
  std::atomic<size_t> turn_{0};  // Which partition the hand is in.
  std::atomic<unsigned> scanned_{0};
  std::atomic<size_t> batches_{0};
};

}  // namespace fedb
