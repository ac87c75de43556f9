#include "store/page_values.h"

#include "base/platform.h"

namespace fedb {
namespace {

// Marks a size of one byte. That of four never has this bit.
constexpr uint8_t kShortSize = 0x80;

size_t ReadSize(Reader& in) {
  const auto first = Reader(in).Read<uint8_t>();
  return first >= kShortSize ? in.Read<uint8_t>() - kShortSize : in.Read<uint32_t>();
}

}  // namespace

size_t PageValues::CountIn(size_t from, size_t end) const {
  size_t count = 0;
  for (size_t index = from; index < end; index += 64 - index % 64) {
    const size_t bits = std::min(64 - index % 64, end - index);
    count += __builtin_popcountll(live_[index / 64] >> (index % 64) << (64 - bits));
  }
  return count;
}

void PageValues::Reserve(size_t size, size_t expected_bytes) {
  if (width_ == 0 && heap_used_ + size > heap_size_) {
    const size_t roomy = std::min(std::max(expected_bytes, bytes() + bytes() / 2), kMaxWeight);
    Rebuild(*this, 0, true, std::max(roomy, bytes() + size));
  } else if (!dense_) {
    Rebuild(*this, 0, true, heap_size_);
  }
}

void PageValues::Pack() {
  constexpr size_t kMostCodes = 256;
  // If so many values all differ, there are most likely too many.
  constexpr size_t kSample = 64;
  if (width_ != 0 || count_ != kFrameSlots || !codes_.empty()) {
    return;
  }
  std::vector<Bytes> distinct;
  std::vector<uint8_t> codes(kFrameSlots);
  std::array<uint16_t, 4 * kMostCodes> buckets{};  // A code plus one.
  size_t heap_size = 0;
  for (size_t index = 0; index < kFrameSlots; index++) {
    const Bytes value = At(index);
    size_t at = std::hash<Bytes>()(value) % buckets.size();
    while (buckets[at] != 0 && distinct[buckets[at] - 1] != value) {
      at = (at + 1) % buckets.size();
    }
    if (buckets[at] == 0) {
      if (distinct.size() == kMostCodes || (distinct.size() == kSample && index == kSample)) {
        return;
      }
      distinct.push_back(value);
      heap_size += value.size();
      buckets[at] = static_cast<uint16_t>(distinct.size());
    }
    codes[index] = static_cast<uint8_t>(buckets[at] - 1);
  }
  const size_t weight = weight_;
  Build(distinct.size(), false, heap_size, [&](auto push) {
    for (size_t code = 0; code < distinct.size(); code++) {
      push(code, distinct[code]);
    }
  });
  codes_ = std::move(codes);
  live_.fill(UINT64_MAX);
  dense_ = true;
  count_ = kFrameSlots;
  weight_ = weight;
  holding_.Set(memory() + kFrameSlots);
}

void PageValues::Remove(size_t index) {
  if (!codes_.empty()) {
    Rebuild(*this, 0, true, BytesFrom(0));
  }
  const Bytes value = At(index);
  platform::Wipe(const_cast<char*>(value.data()), value.size());
  live_[index / 64] &= ~(uint64_t{1} << (index % 64));
  count_--;
  if (width_ == 0) {
    weight_ -= WeightOf(value.size());
    garbage_ += value.size();
  }
}

void PageValues::Shrink(bool stay_dense) {
  const bool dense = dense_ && (stay_dense || count_ > kMostSparse);
  if (dense != dense_ || (!dense && 2 * count_ <= indexes_.size()) || garbage_ > std::max(bytes(), 8 * count_)) {
    Rebuild(*this, 0, dense, bytes());
  }
}

void PageValues::CopyFrom(const PageValues& other, size_t from) { Rebuild(other, from, false, other.BytesFrom(from)); }

size_t PageValues::BytesFrom(size_t from) const {
  size_t bytes = 0;
  Scan(from, kFrameSlots, [&](size_t /*index*/, Bytes value) { bytes += value.size(); });
  return bytes;
}

void PageValues::Encode(size_t least_size, Buffer& out) const {
  for (const uint64_t word : live_) {
    Append(out, word);
  }
  size_t padded = count_ * width_;
  if (width_ == 0) {
    Scan(0, kFrameSlots, [&](size_t /*index*/, Bytes value) {
      padded += std::max(value.size(), least_size);
      if (value.size() < kShortSize) {
        out += static_cast<char>(kShortSize + value.size());
      } else {
        Append(out, static_cast<uint32_t>(value.size()));
      }
    });
  }
  const size_t start = out.size();
  out.resize(start + padded);
  char* value_at = out.data() + start;
  Scan(0, kFrameSlots, [&](size_t /*index*/, Bytes value) {
    CopyBytes(value_at, value);
    value_at += value.size();
  });
}

void PageValues::Decode(Reader& in) {
  decltype(live_) live{};
  size_t count = 0;
  for (uint64_t& word : live) {
    word = in.Read<uint64_t>();
    count += __builtin_popcountll(word);
  }
  Reader sizes = in;
  size_t heap_size = 0;
  for (size_t i = 0; width_ == 0 && i < count; i++) {
    heap_size += ReadSize(in);
  }
  in.Expect(heap_size <= kMaxValueSize);
  Reader values(in.Take(heap_size + count * width_));
  Build(count, count > kMostSparse, heap_size, [&](auto push) {
    for (size_t i = 0; i < live.size(); i++) {
      for (uint64_t word = live[i]; word != 0; word &= word - 1) {
        push(i * 64 + __builtin_ctzll(word), values.Take(width_ != 0 ? width_ : ReadSize(sizes)));
      }
    }
  });
  Pack();
}

void PageValues::MarkLive(size_t first, size_t end) {
  for (size_t index = first; index < end;) {
    const size_t bits = std::min(64 - index % 64, end - index);
    live_[index / 64] |= UINT64_MAX >> (64 - bits) << (index % 64);
    index += bits;
  }
  count_ += end - first;
}

template <typename Each>
void PageValues::Build(size_t count, bool dense, size_t heap_size, Each each) {
  const size_t width = width_;
  const size_t cells_size = (dense ? kFrameSlots : count) * CellSize(width);
  heap_size = width != 0 ? 0 : heap_size;
  Memory cells = AllocateMemory(std::max<size_t>(cells_size, 1));
  Memory heap = width != 0 ? nullptr : AllocateMemory(std::max<size_t>(heap_size, 1));
  std::vector<uint16_t> indexes(dense ? 0 : count);
  decltype(live_) live{};
  size_t pushed = 0;
  size_t used = 0;
  size_t weight = 0;
  each([&](size_t index, Bytes value) {
    char* const cell = cells.get() + (dense ? index : pushed) * CellSize(width);
    if (width != 0) {
      CopyBytes(cell, value);
    } else {
      CopyBytes(heap.get() + used, value);
      StoreNative(cell, Place{static_cast<uint32_t>(used), static_cast<uint32_t>(value.size())});
      used += value.size();
      weight += WeightOf(value.size());
    }
    if (!dense) {
      indexes[pushed] = static_cast<uint16_t>(index);
    }
    live[index / 64] |= uint64_t{1} << (index % 64);
    pushed++;
  });
  // Otherwise a value would outlive its deletion here.
  if (cells_) {
    platform::Wipe(width != 0 ? cells_.get() : heap_.get(), width != 0 ? cell_count() * width : heap_used_);
  }
  if (!codes_.empty()) {
    platform::Wipe(codes_.data(), codes_.size());
    codes_ = std::vector<uint8_t>();
  }
  cells_ = std::move(cells);
  heap_ = std::move(heap);
  indexes_ = std::move(indexes);
  live_ = live;
  dense_ = dense;
  count_ = pushed;
  weight_ = weight;
  heap_size_ = heap_size;
  heap_used_ = used;
  garbage_ = 0;
  constexpr size_t kAllocatorOverhead = 64;
  holding_.Set(sizeof(*this) + kAllocatorOverhead + cells_size + heap_size + indexes_.size() * sizeof(uint16_t));
}

void PageValues::Rebuild(const PageValues& source, size_t from, bool dense, size_t heap_size) {
  size_t count = source.count_;
  source.Scan(0, from, [&](size_t /*index*/, Bytes /*value*/) { count--; });
  Build(count, dense, heap_size, [&](auto push) { source.Scan(from, kFrameSlots, push); });
}

}  // namespace fedb
