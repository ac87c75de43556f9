#pragma once

#include <vector>

#include "base/arena.h"

namespace fedb {

// Numbers distinct keys in order of first appearance, by open addressing.
class KeyTable {
 public:
  struct Key {
    explicit Key(Bytes bytes) : bytes(bytes), hash(static_cast<uint32_t>(std::hash<Bytes>()(bytes))) {}

    Bytes bytes;
    uint32_t hash;
  };

  struct Found {
    size_t number;
    bool added;
  };

  explicit KeyTable(Budget& budget) : keys_(budget), charge_(budget) {}

  size_t size() const { return size_; }
  size_t bytes() const { return keys_.bytes() + charge_.bytes(); }

  // Copies a key that is soon to be sought, and starts to fetch its bucket, so that a chunk's cache misses overlap.
  Key Announce(Bytes bytes, Arena& scratch) const {
    const Key key(scratch.Copy(bytes));
    if (!buckets_.empty()) {
      __builtin_prefetch(&buckets_[key.hash & (buckets_.size() - 1)]);
    }
    return key;
  }

  Found Find(Bytes key) { return Find(Key(key)); }

  Found Find(const Key& key) {
    if (2 * size_ >= buckets_.size()) {
      Grow();
    }
    Bucket& bucket = BucketOf(key);
    if (bucket.key != nullptr) {
      return {bucket.number, false};
    }
    Require(key.bytes.size() <= UINT32_MAX, sqlstate::kLimitExceeded, "a row's keys cannot reach 4 GB");
    char* const copy = keys_.Allocate<char>(sizeof(uint32_t) + key.bytes.size());
    StoreNative(copy, static_cast<uint32_t>(key.bytes.size()));
    CopyBytes(copy + sizeof(uint32_t), key.bytes);
    bucket = {key.hash, static_cast<uint32_t>(size_), copy};
    return {size_++, true};
  }

  // Like Find, but adds nothing.
  std::optional<size_t> LookUp(Bytes key) { return size_ == 0 ? std::nullopt : LookUp(Key(key)); }

  std::optional<size_t> LookUp(const Key& key) {
    if (size_ == 0) {
      return std::nullopt;
    }
    const Bucket& bucket = BucketOf(key);
    return bucket.key == nullptr ? std::nullopt : std::optional<size_t>(bucket.number);
  }

 private:
  struct Bucket {
    uint32_t hash = 0;
    uint32_t number = 0;
    const char* key = nullptr;  // After its size.
  };

  Bucket& BucketOf(const Key& key) {
    for (size_t at = key.hash;; at++) {
      Bucket& bucket = buckets_[at & (buckets_.size() - 1)];
      if (bucket.key == nullptr || (bucket.hash == key.hash && Bytes(bucket.key + sizeof(uint32_t),
                                                                     LoadNative<uint32_t>(bucket.key)) == key.bytes)) {
        return bucket;
      }
    }
  }

  void Grow() {
    Require(size_ < INT32_MAX, sqlstate::kLimitExceeded, "a statement cannot hold two billion keys in memory");
    const size_t capacity = std::max<size_t>(16, 2 * buckets_.size());
    charge_.Set(capacity * sizeof(Bucket));
    std::vector<Bucket> grown(capacity);
    for (const Bucket& bucket : buckets_) {
      if (bucket.key != nullptr) {
        size_t at = bucket.hash;
        while (grown[at & (capacity - 1)].key != nullptr) {
          at++;
        }
        grown[at & (capacity - 1)] = bucket;
      }
    }
    buckets_ = std::move(grown);
  }

  Arena keys_;
  Charge charge_;
  std::vector<Bucket> buckets_;
  size_t size_ = 0;
};

}  // namespace fedb
