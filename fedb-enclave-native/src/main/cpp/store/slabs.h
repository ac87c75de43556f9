#pragma once

#include <vector>

#include "base/arena.h"

namespace fedb {

// Values of varying size, each in a cell of the smallest size class that holds it. Not thread-safe.
class Slabs {
 public:
  static constexpr size_t kMaxValueSize = size_t{256} << 20;

  // A value's size, which implies its class, and its cell in that class.
  using Ref = uint64_t;

  Ref Add(Bytes value) {
    Require(value.size() <= kMaxValueSize, sqlstate::kLimitExceeded, "a confidential value cannot exceed 256 MB");
    const size_t index = ClassOf(value.size());
    if (index >= classes_.size()) {
      AddClasses(index);
    }
    SizeClass& cells = classes_[index];
    const uint64_t cell = cells.free.empty() ? cells.used : cells.free.back();
    if (const size_t slab = cell >> cells.shift; slab >= cells.slabs.size() || !cells.slabs[slab]) {
      AddSlab(cells, slab);
    }
    if (cells.free.empty()) {
      cells.used++;
    } else {
      cells.free.pop_back();
    }
    CopyBytes(cells.At(cell), value);
    return (cell << kSizeBits) | value.size();
  }

  Bytes Get(Ref ref) const {
    const size_t size = ref & kSizeMask;
    return {classes_[ClassOf(size)].At(ref >> kSizeBits), size};
  }

  void Remove(Ref ref);

 private:
  static constexpr int kSizeBits = 29;
  static constexpr uint64_t kSizeMask = (uint64_t{1} << kSizeBits) - 1;

  struct SizeClass {
    size_t cell_size = 0;
    int shift = 0;  // A slab has 2^shift cells.
    uint64_t used = 0;
    std::vector<Memory> slabs;
    std::vector<uint64_t> free;

    char* At(uint64_t cell) const {
      return slabs[cell >> shift].get() + (cell & ((uint64_t{1} << shift) - 1)) * cell_size;
    }
  };

  // Multiples of 8 up to 128, then eight classes to each doubling.
  static size_t ClassOf(size_t size) {
    if (size <= 128) {
      return (size + 7) / 8;
    }
    const size_t step_bits = 60 - __builtin_clzll(size - 1);
    return 8 * (step_bits - 3) + ((size - 1) >> step_bits) + 1;
  }

  void AddClasses(size_t last);
  static void AddSlab(SizeClass& cells, size_t slab);

  std::vector<SizeClass> classes_;
};

}  // namespace fedb
