#include "store/index_run.h"

#include "value/order.h"

namespace fedb {

IndexRun::Item IndexRun::Cursor::At(size_t position) {
  const size_t leaf = position / kLeafItems;
  if (leaf != leaf_) {
    const Leaf& found = run_.leaves_[leaf];
    bytes_ = found.cached ? (read_ = run_.pool_.cache().Read(found.cached)) : found.bytes;
    leaf_ = leaf;
  }
  const char* keys = bytes_.data() + std::min(kLeafItems, run_.size_ - leaf * kLeafItems) * sizeof(Entry);
  const auto entry = LoadNative<Entry>(bytes_.data() + position % kLeafItems * sizeof(Entry));
  return {entry.prefix, Bytes(keys + entry.key_offset, entry.key_size), entry.slot};
}

size_t IndexRun::Cursor::LowerBound(Bytes key) {
  const Item sought{KeyPrefix(key), key, 0};
  const auto starts_before = [&](const Leaf& leaf) { return Item{leaf.first_prefix, leaf.first_key, 0} < sought; };
  const size_t leaves =
      std::partition_point(run_.leaves_.begin(), run_.leaves_.end(), starts_before) - run_.leaves_.begin();
  size_t low = std::max(run_.first_, leaves == 0 ? 0 : (leaves - 1) * kLeafItems);
  for (size_t end = std::min(run_.size_, leaves * kLeafItems); low < end;) {
    const size_t middle = low + (end - low) / 2;
    if (At(middle) < sought) {
      low = middle + 1;
    } else {
      end = middle;
    }
  }
  return low;
}

IndexRun::~IndexRun() {
  for (Leaf& leaf : leaves_) {
    Discard(leaf);
  }
}

void IndexRun::Add(const Item& item) {
  constexpr uint64_t kSlotMask = (uint64_t{1} << 40) - 1;
  entries_.push_back(
      {item.prefix, item.slot & kSlotMask, static_cast<uint16_t>(keys_.size()), static_cast<uint8_t>(item.key.size())});
  keys_ += item.key;
  lowest_slot_ = std::min(lowest_slot_, item.slot);
  highest_slot_ = std::max(highest_slot_, item.slot);
  size_++;
  if (entries_.size() == kLeafItems) {
    CloseLeaf();
  }
}

void IndexRun::Finish() {
  if (!entries_.empty()) {
    CloseLeaf();
  }
  entries_.shrink_to_fit();
  keys_.shrink_to_fit();
}

void IndexRun::DropFirst() {
  if (++first_ % kLeafItems == 0) {
    Discard(leaves_[first_ / kLeafItems - 1]);
  }
}

void IndexRun::CloseLeaf() {
  // The longest key of a value that counts as short.
  constexpr size_t kShortKey = 68;
  Buffer bytes;
  bytes.reserve(entries_.size() * sizeof(Entry) + keys_.size());
  bytes.append(reinterpret_cast<const char*>(entries_.data()), entries_.size() * sizeof(Entry)).append(keys_);
  Leaf& leaf = leaves_.emplace_back();
  leaf.first_prefix = entries_[0].prefix;
  leaf.first_key = keys_.substr(0, entries_[0].key_size);
  holding_.Set(holding_.bytes() + sizeof(Leaf) + leaf.first_key.size());
  if (pool_.TryAddToIndexes(bytes.size())) {
    leaf.bytes = std::move(bytes);
  } else {
    if (padded_) {
      const size_t longest = keys_.size() <= entries_.size() * kShortKey ? kShortKey : kMaxKey;
      bytes.resize(entries_.size() * (sizeof(Entry) + longest));
    }
    leaf.cached = pool_.cache().Write(bytes);
  }
  entries_.clear();
  keys_.clear();
}

void IndexRun::Discard(Leaf& leaf) {
  pool_.Remove(MemoryPool::kIndexes, leaf.bytes.size());
  Buffer().swap(leaf.bytes);
  leaf.cached = {};
}

}  // namespace fedb
