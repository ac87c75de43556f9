#pragma once

#include <vector>

#include "base/arena.h"

namespace fedb {

// Numbers distinct keys in order of first appearance, by open addressing.
class KeyTable {
 public:
  struct Found {
    size_t number;
    bool added;
  };

  explicit KeyTable(Budget& budget) : keys_(budget), charge_(budget) {}

  size_t bytes() const { return keys_.bytes() + charge_.bytes(); }

  Found Find(Bytes key) {
    if (2 * size_ >= buckets_.size()) {
      Grow();
    }
    const size_t hash = std::hash<Bytes>()(key);
    Bucket& bucket = BucketOf(key, hash);
    if (bucket.key.data() != nullptr) {
      return {bucket.number, false};
    }
    bucket = {hash, keys_.Copy(key), size_};
    return {size_++, true};
  }

  // Like Find, but adds nothing.
  std::optional<size_t> LookUp(Bytes key) {
    if (size_ == 0) {
      return std::nullopt;
    }
    const Bucket& bucket = BucketOf(key, std::hash<Bytes>()(key));
    return bucket.key.data() == nullptr ? std::nullopt : std::optional(bucket.number);
  }

 private:
  struct Bucket {
    size_t hash = 0;
    Bytes key;
    size_t number = 0;
  };

  Bucket& BucketOf(Bytes key, size_t hash) {
    for (size_t at = hash;; at++) {
      Bucket& bucket = buckets_[at & (buckets_.size() - 1)];
      if (bucket.key.data() == nullptr || (bucket.hash == hash && bucket.key == key)) {
        return bucket;
      }
    }
  }

  void Grow() {
    const size_t capacity = std::max<size_t>(16, 2 * buckets_.size());
    charge_.Set(capacity * sizeof(Bucket));
    std::vector<Bucket> grown(capacity);
    for (const Bucket& bucket : buckets_) {
      if (bucket.key.data() != nullptr) {
        size_t at = bucket.hash;
        while (grown[at & (capacity - 1)].key.data() != nullptr) {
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
