#pragma once

#include <atomic>

#include "base/bytes.h"

namespace fedb {

class Cache;

// The account of an enclave's memory. Pages get whatever the other uses leave, and are the only use that gives way.
// Thread-safe.
class MemoryPool {
 public:
  enum Use : uint8_t { kPages, kDirectories, kIndexes, kStatements };

  static constexpr size_t kUnlimited = SIZE_MAX / 4;

  explicit MemoryPool(size_t limit) : limit_(std::min(limit, kUnlimited)) {}
  virtual ~MemoryPool() = default;

  size_t limit() const { return limit_; }
  size_t used(Use use) const { return used_[use].load(std::memory_order_relaxed); }
  size_t used() const { return used(kPages) + pinned(); }

  void Add(Use use, size_t bytes) { used_[use].fetch_add(bytes, std::memory_order_relaxed); }
  void Remove(Use use, size_t bytes) { used_[use].fetch_sub(bytes, std::memory_order_relaxed); }

  bool TryAddToIndexes(size_t bytes) { return TryAdd(kIndexes, bytes, 3); }

  // Large statements leave a reserve to the small ones, so that those go on while a greedy one fails.
  bool TryAddToStatement(size_t held, size_t bytes) {
    const bool small = held + bytes <= std::max<size_t>(limit_ / 256, 512 << 10);
    return TryAdd(kStatements, bytes, small ? 11 : 10);
  }

  // What an operator that can spill may always hold.
  size_t least_share() const { return std::max<size_t>(limit_ / 1024, 32 << 10); }

  // What it may hold now, if it has so much already. Such operators keep to half of the statements' room, and each
  // takes half of what the others leave of that, so equally hungry ones end up with equal shares.
  size_t Share(size_t held) const {
    const size_t store = std::min(used(kDirectories) + used(kIndexes), limit_ / 16 * 14);
    const size_t room = std::min(limit_ / 16 * 10, limit_ / 16 * 14 - store) / 2;
    return std::max(least_share(), (room - std::min(room, used(kStatements) - held)) / 2);
  }

  // Sends pages out until the limit is kept, as far as that needs no waiting for a lock.
  virtual void Reclaim() = 0;

  // Where data goes that has no room here.
  virtual Cache& cache() = 0;

 private:
  size_t pinned() const { return used(kDirectories) + used(kIndexes) + used(kStatements); }

  bool TryAdd(Use use, size_t bytes, size_t sixteenths) {
    if (bytes > limit_) {
      return false;
    }
    const size_t total = used_[use].fetch_add(bytes, std::memory_order_relaxed) + bytes;
    if (total <= limit_ / 16 * sixteenths && pinned() <= limit_ / 16 * 14) {
      return true;
    }
    Remove(use, bytes);
    return false;
  }

  const size_t limit_;
  std::array<std::atomic<size_t>, kStatements + 1> used_{};
};

// Memory that is counted in a pool until this is dropped.
class Holding {
 public:
  Holding(MemoryPool& pool, MemoryPool::Use use) : pool_(pool), use_(use) {}
  Holding(const Holding&) = delete;
  Holding& operator=(const Holding&) = delete;
  ~Holding() { Set(0); }

  size_t bytes() const { return bytes_; }

  void Set(size_t bytes) {
    pool_.Add(use_, bytes - bytes_);  // It wraps around to subtract.
    bytes_ = bytes;
  }

 private:
  MemoryPool& pool_;
  const MemoryPool::Use use_;
  size_t bytes_ = 0;
};

}  // namespace fedb
