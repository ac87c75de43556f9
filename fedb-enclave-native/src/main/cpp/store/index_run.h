#pragma once

#include "base/cache.h"
#include "base/memory_pool.h"

namespace fedb {

// Keys and their slots in key order, cut into leaves. A leaf is in memory if the indexes' share had room when it was
// made, and otherwise in the cache. Readers may run together.
class IndexRun {
 public:
  // Longer keys are cut. The caller tests every candidate, so that costs only selectivity.
  static constexpr size_t kMaxKey = 128;

  struct Item {
    uint64_t prefix;
    Bytes key;
    uint64_t slot;

    bool operator<(const Item& other) const { return prefix != other.prefix ? prefix < other.prefix : key < other.key; }
  };

  // Holds one leaf at a time. An item is valid until the next call.
  class Cursor {
   public:
    explicit Cursor(const IndexRun& run) : run_(run) {}

    Item At(size_t position);
    size_t LowerBound(Bytes key);

   private:
    const IndexRun& run_;
    size_t leaf_ = SIZE_MAX;
    Bytes bytes_;
    Buffer read_;
  };

  // If the keys vary in size, leaves in the cache are padded.
  IndexRun(MemoryPool& pool, bool padded) : pool_(pool), padded_(padded), holding_(pool, MemoryPool::kDirectories) {}
  ~IndexRun();

  // It has the positions from first() up to size().
  size_t first() const { return first_; }
  size_t size() const { return size_; }
  bool empty() const { return first_ == size_; }

  // Whether any of its slots may be in [first, end).
  bool Overlaps(uint64_t first, uint64_t end) const { return first <= highest_slot_ && lowest_slot_ < end; }

  // In order. It can be read after Finish, and before that whenever a leaf is full.
  void Add(const Item& item);
  void Finish();
  bool IsReadable() const { return entries_.empty(); }

  void DropFirst();

 private:
  static constexpr size_t kLeafItems = 512;

  struct Entry {
    uint64_t prefix;
    uint64_t slot : 40;
    uint64_t key_offset : 16;  // From the end of the entries.
    uint64_t key_size : 8;
  };

  struct Leaf {
    uint64_t first_prefix = 0;
    Buffer first_key;
    Buffer bytes;  // The entries, then their keys.
    Cache::Block cached;
  };

  void CloseLeaf();
  void Discard(Leaf& leaf);

  MemoryPool& pool_;
  const bool padded_;
  std::vector<Leaf> leaves_;
  size_t first_ = 0;
  size_t size_ = 0;
  uint64_t lowest_slot_ = UINT64_MAX;
  uint64_t highest_slot_ = 0;
  Holding holding_;

  // Of the leaf that is being made.
  std::vector<Entry> entries_;
  Buffer keys_;
};

}  // namespace fedb
