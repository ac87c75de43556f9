#include "store/slabs.h"

#include <numeric>

#include "base/platform.h"

namespace fedb {

[[gnu::noinline]] void Slabs::MakeRoomFor(size_t size) {
  constexpr size_t kSlabSize = 32 << 10;
  Require(size <= kMaxValueSize, sqlstate::kLimitExceeded, "a confidential value cannot exceed 256 MB");
  for (size_t index = classes_.size(); index <= ClassOf(size); index++) {
    SizeClass& cells = classes_.emplace_back();
    cells.cell_size = index <= 16 ? 8 * std::max<size_t>(index, 1) : ((index - 1) % 8 + 9) << ((index - 1) / 8 + 2);
    while ((cells.cell_size << (cells.shift + 1)) <= kSlabSize) {
      cells.shift++;
    }
    cells.mask = (uint64_t{1} << cells.shift) - 1;
  }
  largest_.store(size, std::memory_order_relaxed);
}

[[gnu::noinline]] void Slabs::AddSlab(SizeClass& cells) {
  if (cells.released.empty()) {
    Require(((cells.slabs.size() + 1) << cells.shift) >> (64 - kSizeBits) == 0, sqlstate::kLimitExceeded,
            "a confidential column has too many values");
    cells.slabs.emplace_back();
    cells.released.push_back(cells.slabs.size() - 1);
  }
  const size_t slab = cells.released.back();
  cells.slabs[slab] = AllocateMemory(cells.cell_size << cells.shift);
  cells.free.resize(cells.mask + 1);
  std::iota(cells.free.rbegin(), cells.free.rend(), slab << cells.shift);
  cells.released.pop_back();
}

void Slabs::Remove(Ref ref) {
  const size_t size = ref & kSizeMask;
  if (size == 0) {
    return;
  }
  const uint64_t cell = ref >> kSizeBits;
  SizeClass& cells = classes_[ClassOf(size)];
  platform::Wipe(cells.At(cell), size);
  if (cells.shift == 0) {
    cells.slabs[cell].reset();
    cells.released.push_back(cell);
  } else {
    cells.free.push_back(cell);
  }
}

}  // namespace fedb
