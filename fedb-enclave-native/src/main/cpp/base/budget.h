#pragma once

#include <utility>

#include "base/memory_pool.h"

namespace fedb {

// The memory of one request, and whether it may go on. Not thread-safe.
class Budget {
 public:
  // A fixed amount, outside any pool.
  explicit Budget(size_t bytes) : held_(bytes) {}
  explicit Budget(MemoryPool& pool, const std::atomic<bool>* interrupted = nullptr)
      : pool_(&pool), interrupted_(interrupted) {}

  // Nothing may be charged to it yet.
  Budget(Budget&& other) noexcept
      : pool_(other.pool_), interrupted_(other.interrupted_), held_(std::exchange(other.held_, 0)) {}

  ~Budget() {
    if (pool_ != nullptr) {
      pool_->Remove(MemoryPool::kStatements, held_);
    }
  }

  // Every loop that can run for long calls this.
  void Poll() const {
    Require(interrupted_ == nullptr || !interrupted_->load(std::memory_order_relaxed), sqlstate::kCanceled,
            "the statement was interrupted");
  }

  // The memory of the whole enclave.
  size_t limit() const { return pool_ == nullptr ? MemoryPool::kUnlimited : pool_->limit(); }

  // See MemoryPool::Share. Outside a pool nothing can spill.
  size_t Share(size_t held) const { return pool_ == nullptr ? SIZE_MAX : pool_->Share(held); }

  // Whether so many bytes are more than the share of an operator that has `held`.
  bool Exceeds(size_t bytes, size_t held) const {
    return pool_ != nullptr && bytes > pool_->least_share() && bytes > pool_->Share(held);
  }

  // Where the request can put what it has no memory for. Null outside a pool.
  Cache* cache() const { return pool_ == nullptr ? nullptr : &pool_->cache(); }

 private:
  friend class Charge;

  // The pool is shared by all threads, so it is asked seldom.
  static constexpr size_t kGrain = 16 << 10;

  bool TryTake(size_t bytes) {
    if (bytes > held_ - used_) {
      const size_t more = std::max(bytes - (held_ - used_), kGrain);
      if (pool_ == nullptr || !pool_->TryAddToStatement(held_, more)) {
        return false;
      }
      held_ += more;
      // The store keeps enough free for the first few grains.
      if (held_ > 4 * kGrain) {
        pool_->Reclaim();
      }
    }
    used_ += bytes;
    return true;
  }

  void Give(size_t bytes) {
    used_ -= bytes;
    if (pool_ != nullptr && held_ - used_ > 4 * kGrain) {
      pool_->Remove(MemoryPool::kStatements, held_ - used_);
      held_ = used_;
    }
  }

  MemoryPool* const pool_ = nullptr;
  const std::atomic<bool>* const interrupted_ = nullptr;
  size_t held_ = 0;
  size_t used_ = 0;
};

// A share of a budget, given back when dropped.
class Charge {
 public:
  explicit Charge(Budget& budget) : budget_(budget) {}
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;
  ~Charge() { budget_.Give(bytes_); }

  size_t bytes() const { return bytes_; }

  // Gives false, and changes nothing, if the budget has too little.
  [[nodiscard]] bool TrySet(size_t bytes) {
    if (bytes <= bytes_) {
      budget_.Give(bytes_ - bytes);
    } else if (!budget_.TryTake(bytes - bytes_)) {
      return false;
    }
    bytes_ = bytes;
    return true;
  }

  void Set(size_t bytes) {
    Require(TrySet(bytes), sqlstate::kOutOfMemory,
            "the statement needs more of the enclave's memory than it can have; see the server's setting \"memory\"");
  }

 private:
  Budget& budget_;
  size_t bytes_ = 0;
};

}  // namespace fedb
