#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

#include "base/budget.h"

namespace fedb {

struct FreeMemory {
  void operator()(char* memory) const { std::free(memory); }
};

using Memory = std::unique_ptr<char, FreeMemory>;

// The bytes are not initialised.
inline Memory AllocateMemory(size_t size) {
  Memory memory(static_cast<char*>(std::malloc(size)));
  if (!memory) {
    throw std::bad_alloc();
  }
  return memory;
}

// Memory that is handed out in order and taken back all at once. It starts small, so a point statement pays little.
class Arena {
 public:
  struct Mark {
    size_t blocks = 0;
    char* next = nullptr;
    size_t left = 0;
  };

  explicit Arena(Budget& budget) : charge_(budget) {}

  template <typename T>
  T* Allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    const size_t size = (count * sizeof(T) + kAlignment - 1) & ~(kAlignment - 1);
    if (size >= at_.left) {
      NextBlock(size);
    }
    void* memory = at_.next;
    at_.next += size;
    at_.left -= size;
    return static_cast<T*>(memory);
  }

  Bytes Copy(Bytes bytes) {
    char* copy = Allocate<char>(bytes.size());
    CopyBytes(copy, bytes);
    return {copy, bytes.size()};
  }

  Mark mark() const { return at_; }

  // Takes back what was allocated since the mark, and keeps the blocks for reuse.
  void Rewind(const Mark& mark) { at_ = mark; }
  void Reset() { at_ = {}; }

  // As Reset, but gives the blocks back.
  void Free() {
    Reset();
    blocks_.clear();
    charge_.Set(0);
  }

  size_t bytes() const { return charge_.bytes(); }

 private:
  static constexpr size_t kAlignment = 8;
  static constexpr size_t kFirstBlock = 1024;
  static constexpr size_t kDoublings = 10;

  struct Block {
    Memory memory;
    size_t size = 0;
  };

  [[gnu::noinline]] void NextBlock(size_t needed) {
    if (at_.blocks == blocks_.size()) {
      blocks_.emplace_back();
    }
    Block& block = blocks_[at_.blocks];
    if (!block.memory || block.size < needed) {
      const size_t size = std::max(needed, kFirstBlock << std::min(at_.blocks, kDoublings));
      charge_.Set(charge_.bytes() - block.size + size);
      block = {AllocateMemory(size), size};
    }
    at_ = {at_.blocks + 1, block.memory.get(), block.size};
  }

  Charge charge_;
  std::vector<Block> blocks_;
  Mark at_;
};

}  // namespace fedb
