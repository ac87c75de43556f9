#include "store/slabs.h"

#include "base/platform.h"

namespace fedb {

void Slabs::AddClasses(size_t last) {
  constexpr size_t kSlabSize = 32 << 10;
  for (size_t index = classes_.size(); index <= last; index++) {
    SizeClass& cells = classes_.emplace_back();
    cells.cell_size = index <= 16 ? 8 * std::max<size_t>(index, 1) : ((index - 1) % 8 + 9) << ((index - 1) / 8 + 2);
    while ((cells.cell_size << (cells.shift + 1)) <= kSlabSize) {
      cells.shift++;
    }
  }
}

void Slabs::AddSlab(SizeClass& cells, size_t slab) {
  Require(((slab + 1) << cells.shift) >> (64 - kSizeBits) == 0, sqlstate::kLimitExceeded,
          "a confidential column has too many values");
  cells.slabs.resize(std::max(cells.slabs.size(), slab + 1));
  cells.slabs[slab] = AllocateMemory(cells.cell_size << cells.shift);
}

void Slabs::Remove(Ref ref) {
  const size_t size = ref & kSizeMask;
  const uint64_t cell = ref >> kSizeBits;
  SizeClass& cells = classes_[ClassOf(size)];
  platform::Wipe(cells.At(cell), size);
  if (cells.shift == 0) {
    cells.slabs[cell].reset();
  }
  cells.free.push_back(cell);
}

}  // namespace fedb
