#pragma once

#include <atomic>
#include <vector>

#include "base/arena.h"

namespace fedb {

// Values of varying size, each in a cell of the smallest size class that holds it. Not thread-safe.
class Slabs {
 public:
  static constexpr size_t kMaxValueSize = size_t{256} << 20;

  // A value's size, which implies its class, and its cell in that class. The empty value is 0, and has no cell.
  using Ref = uint64_t;

  [[gnu::always_inline]] Ref Add(Bytes value) {
    if (value.empty()) {
      return 0;
    }
    if (value.size() > largest()) {
      MakeRoomFor(value.size());
    }
    SizeClass& cells = classes_[ClassOf(value.size())];
    if (cells.free.empty()) {
      AddSlab(cells);
    }
    const uint64_t cell = cells.free.back();
    char* const to = cells.At(cell);
    cells.free.pop_back();
    CopyBytes(to, value);
    return (cell << kSizeBits) | value.size();
  }

  Bytes Get(Ref ref) const {
    const size_t size = ref & kSizeMask;
    return size == 0 ? "" : Bytes(classes_[ClassOf(size)].At(ref >> kSizeBits), size);
  }

  // The size of the largest value ever added. Any thread may ask.
  size_t largest() const { return largest_.load(std::memory_order_relaxed); }

  void Remove(Ref ref);

 private:
  static constexpr int kSizeBits = 29;
  static constexpr uint64_t kSizeMask = (uint64_t{1} << kSizeBits) - 1;

  struct SizeClass {
    size_t cell_size = 0;
    uint64_t mask = 0;
    int shift = 0;  // A slab has 2^shift cells.
    std::vector<Memory> slabs;
    std::vector<uint64_t> free;
    std::vector<size_t> released;  // Slabs of one cell give their memory back when it is freed.

    char* At(uint64_t cell) const { return slabs[cell >> shift].get() + (cell & mask) * cell_size; }
  };

  // Multiples of 8 up to 128, then eight classes to each doubling.
  static size_t ClassOf(size_t size) {
    if (size <= 128) {
      return (size + 7) / 8;
    }
    const size_t step_bits = 60 - __builtin_clzll(size - 1);
    return 8 * (step_bits - 3) + ((size - 1) >> step_bits) + 1;
  }

  void MakeRoomFor(size_t size);
  static void AddSlab(SizeClass& cells);

  std::vector<SizeClass> classes_;
  std::atomic<size_t> largest_{0};
};

}  // namespace fedb
