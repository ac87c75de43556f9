#pragma once

#include <vector>

#include "base/arena.h"

namespace fedb {

// The slots of a partition are cut into frames of this many. A page holds a frame's values, or some of them if they
// are long.
constexpr size_t kFrameSlots = 1024;

constexpr size_t kMaxValueSize = size_t{256} << 20;

// Outside the enclave a value of varying size takes at least this much, so that short ones do not show their length.
constexpr size_t kMinSealedSize = 32;

// The values of a page that is in memory, by their index in the frame. Not thread-safe.
//
// Each has a cell: the value itself if the type has a fixed width, and otherwise its place in the page's heap. A dense
// page has a cell for every index, and a sparse one lists the indexes that have cells. A full page with few distinct
// values of varying size is packed: it has a cell for each of those, and for each index a code that names its cell.
class PageValues {
 public:
  // A page of several values has no more than this, counting each as at least kMinSealedSize.
  static constexpr size_t kMaxWeight = 256 << 10;

  PageValues(size_t width, MemoryPool& pool) : width_(width), holding_(pool, MemoryPool::kPages) {}

  size_t count() const { return count_; }
  // Of its values, each counted once if it is packed.
  size_t bytes() const { return heap_used_ - garbage_; }
  bool dense() const { return dense_; }
  const char* heap() const { return heap_.get(); }
  const char* cells() const { return cells_.get(); }
  // Null unless the page is packed.
  const uint8_t* codes() const { return codes_.empty() ? nullptr : codes_.data(); }
  size_t cell_count() const { return dense_ && codes_.empty() ? kFrameSlots : indexes_.size(); }
  size_t memory() const { return holding_.bytes(); }

  bool Has(size_t index) const { return (live_[index / 64] >> (index % 64) & 1) != 0; }
  size_t CountIn(size_t from, size_t end) const;
  bool HasRoomFor(size_t size) const { return count_ == 0 || width_ != 0 || weight_ + WeightOf(size) <= kMaxWeight; }

  // The width is passed in so that it can be a compile-time constant.
  const char* CellOf(size_t index, size_t width) const {
    return cells_.get() + (dense_ ? DenseCellOf(index) : SparseCellOf(index)) * CellSize(width);
  }

  static size_t CellSize(size_t width) { return width != 0 ? width : sizeof(Place); }

  static Bytes ValueIn(const char* cell, const char* heap, size_t width) {
    if (width != 0) {
      return {cell, width};
    }
    const auto place = LoadNative<Place>(cell);
    return {heap + place.offset, place.size};
  }

  Bytes At(size_t index) const { return ValueIn(CellOf(index, width_), heap(), width_); }

  Bytes InCell(size_t cell) const { return ValueIn(cells() + cell * CellSize(width_), heap(), width_); }

  // Calls visit(index, value) for the values in [from, end), in order.
  template <typename Visit>
  void Scan(size_t from, size_t end, Visit visit) const {
    if (count_ == kFrameSlots && dense_ && width_ != 0) {
      // Members would be loaded anew after each visit.
      const char* const first = cells();
      for (size_t index = from, width = width_; index < end; index++) {
        visit(index, Bytes(first + index * width, width));
      }
      return;
    }
    for (size_t at = dense_ ? from : SparseCellOf(from); at < (dense_ ? kFrameSlots : indexes_.size()); at++) {
      const size_t index = dense_ ? at : indexes_[at];
      if (index >= end) {
        break;
      }
      if (Has(index)) {
        visit(index, InCell(dense_ ? DenseCellOf(index) : at));
      }
    }
  }

  // Readies the page for Fill. If the heap must grow, it gets at least the expected size.
  void Reserve(size_t size, size_t expected_bytes);

  // Stores `value` at an empty index, then what `next` gives at the following ones, up to `end` or while there is room.
  // Gives the index at which it stopped. If that is below `end`, `value` is the one that did not fit.
  template <typename Width, typename Next>
  size_t Fill(size_t first, size_t end, Width width, Bytes& value, Next& next) {
    // Writing through char pointers would make the compiler load members anew for each value.
    char* const cells = cells_.get();
    char* const heap = heap_.get();
    const size_t capacity = heap_size_;
    size_t used = heap_used_;
    size_t weight = weight_;
    size_t index = first;
    for (Bytes current = value;;) {
      if (width == 0) {
        CopyBytes(heap + used, current);
        StoreNative(cells + index * sizeof(Place),
                    Place{static_cast<uint32_t>(used), static_cast<uint32_t>(current.size())});
        used += current.size();
        weight += WeightOf(current.size());
      } else {
        Require(current.size() == width, sqlstate::kInternal, "a value has the wrong size for its partition");
        std::memcpy(cells + index * width, current.data(), width);
      }
      if (++index == end) {
        break;
      }
      current = next();
      if (width == 0 && (used + current.size() > capacity || weight + WeightOf(current.size()) > kMaxWeight)) {
        value = current;
        break;
      }
    }
    heap_used_ = used;
    weight_ = weight;
    MarkLive(first, index);
    return index;
  }

  // Does nothing unless the page is full and has few distinct values.
  void Pack();

  // Wipes a value that it has.
  void Remove(size_t index);

  // Gives memory back if most of it is unused. A page that is still being filled had better stay dense.
  void Shrink(bool stay_dense);

  // Takes another page's values from this index on, and leaves them there too. It must be empty.
  void CopyFrom(const PageValues& other, size_t from);

  // docs/formats.md has the layout. Values of varying size are padded to the least size. Only an empty page can decode.
  void Encode(size_t least_size, Buffer& out) const;
  void Decode(Reader& in);

 private:
  struct Place {
    uint32_t offset;
    uint32_t size;
  };

  static constexpr size_t kMostSparse = kFrameSlots / 4;

  static size_t WeightOf(size_t size) { return std::max(size, kMinSealedSize); }

  size_t DenseCellOf(size_t index) const { return codes_.empty() ? index : codes_[index]; }
  size_t SparseCellOf(size_t index) const {
    return std::lower_bound(indexes_.begin(), indexes_.end(), index) - indexes_.begin();
  }

  void MarkLive(size_t first, size_t end);
  size_t BytesFrom(size_t from) const;

  // Replaces all values with those that each(push) passes to push(index, value), in order. They may be this page's.
  template <typename Each>
  void Build(size_t count, bool dense, size_t heap_size, Each each);
  void Rebuild(const PageValues& source, size_t from, bool dense, size_t heap_size);

  // What a Get reads comes first.
  Memory cells_;
  Memory heap_;
  std::vector<uint8_t> codes_;
  bool dense_ = false;
  std::array<uint64_t, kFrameSlots / 64> live_{};

  const size_t width_;
  std::vector<uint16_t> indexes_;
  size_t count_ = 0;
  size_t weight_ = 0;
  size_t heap_size_ = 0;
  size_t heap_used_ = 0;
  size_t garbage_ = 0;
  Holding holding_;
};

}  // namespace fedb
