#include "store/index.h"

#include "value/codec.h"
#include "value/order.h"

namespace fedb {
namespace {

constexpr uint64_t kMaxUnindexed = 32;

}  // namespace

KeyRange KeyRange::All() { return {{kKeyOfValue}, {kKeyOfLastNull}}; }

KeyRange KeyRange::StartingWith(Bytes prefix) {
  prefix = prefix.substr(0, IndexRun::kMaxKey);
  KeyRange range{Buffer(prefix), Buffer(prefix.substr(0, prefix.find_last_not_of('\xFF') + 1))};
  range.end.back() = static_cast<char>(range.end.back() + 1);
  return range;
}

Index::Candidates Index::Find(const std::vector<KeyRange>& ranges) {
  Refresh();
  const platform::Shared guard(lock_);
  const size_t worthwhile = WorthwhileCandidates();
  Candidates found{{}, end_slot_};
  for (const Run& run : runs_) {
    IndexRun::Cursor cursor(*run);
    for (const KeyRange& range : ranges) {
      for (size_t i = cursor.LowerBound(range.low); i < run->size(); i++) {
        const IndexRun::Item item = cursor.At(i);
        if (item.key >= range.end) {
          break;
        }
        if (found.slots.size() == worthwhile) {
          return {};
        }
        found.slots.push_back(item.slot);
      }
    }
  }
  std::sort(found.slots.begin(), found.slots.end());
  return found;
}

std::optional<Buffer> Index::KeyAtRank(const std::vector<KeyRange>& ranges, uint64_t rank, bool descending) {
  Refresh();
  const platform::Shared guard(lock_);
  if (rank > WorthwhileCandidates()) {
    return std::nullopt;
  }
  std::optional<Buffer> nearest;
  for (const Run& run : runs_) {
    IndexRun::Cursor cursor(*run);
    uint64_t left = rank;
    for (size_t i = 0; i < ranges.size(); i++) {
      const KeyRange& range = ranges[descending ? ranges.size() - 1 - i : i];
      const size_t first = cursor.LowerBound(range.low);
      const size_t end = std::max(first, cursor.LowerBound(range.end));
      if (left < end - first) {
        const Bytes key = cursor.At(descending ? end - 1 - left : first + left).key;
        if (!nearest || (descending ? key > *nearest : key < *nearest)) {
          nearest = key;
        }
        break;
      }
      left -= end - first;
    }
  }
  return nearest;
}

void Index::Refresh() {
  const auto behind = [&] {
    const platform::Shared guard(lock_);
    return IsBehind();
  };
  if (behind()) {
    const platform::Exclusive guard(lock_);
    try {
      if (IsBehind()) {
        CatchUp();
      }
    } catch (...) {
      Clear();
      throw;
    }
  }
}

size_t Index::WorthwhileCandidates() const {
  size_t worthwhile = Partition::kPageSlots;
  for (const Run& run : runs_) {
    worthwhile += run->size() / 8;
  }
  return std::min(worthwhile, partition_.memory().limit() / 512);
}

bool Index::IsBehind() const {
  const Partition::View view(partition_);
  return view.next_slot() - end_slot_ > kMaxUnindexed || view.restored_values() != restored_values_;
}

void Index::CatchUp() {
  uint64_t end = 0;
  {
    const Partition::View view(partition_);
    end = view.next_slot();
    if (view.restored_values() != restored_values_) {
      // Recovery fills slots in any order, perhaps below those that are indexed.
      Clear();
      restored_values_ = view.restored_values();
    }
  }
  if (runs_.empty()) {
    Partition::Editor(partition_).TakeDeleted();
  }
  while (end_slot_ < end) {
    AddRun(end);
    for (size_t n = runs_.size(); n >= 2 && runs_[n - 2]->size() <= 2 * runs_[n - 1]->size(); n--) {
      runs_[n - 2] = Merge(*runs_[n - 2], *runs_[n - 1]);
      runs_.pop_back();
    }
  }
}

void Index::Purge() {
  const platform::Exclusive guard(lock_);
  if (runs_.empty()) {
    return;
  }
  try {
    auto deleted = Partition::Editor(partition_).TakeDeleted();
    if (!deleted) {
      return Clear();
    }
    // With each end raised to the highest before it, one search tells whether any range has a slot.
    std::sort(deleted->begin(), deleted->end(), [](SlotRange a, SlotRange b) { return a.first < b.first; });
    for (size_t i = 1; i < deleted->size(); i++) {
      (*deleted)[i].end = std::max((*deleted)[i].end, (*deleted)[i - 1].end);
    }
    for (Run& run : runs_) {
      if (std::any_of(deleted->begin(), deleted->end(),
                      [&](SlotRange range) { return run->Overlaps(range.first, range.end); })) {
        run = Without(*run, *deleted);
      }
    }
  } catch (...) {
    Clear();
    throw;
  }
}

void Index::Clear() {
  runs_.clear();
  end_slot_ = 0;
}

Index::Run Index::NewRun() const {
  return std::make_unique<IndexRun>(partition_.memory(), WidthOf(partition_.type()) == 0);
}

void Index::AddRun(uint64_t end) {
  const size_t most_bytes = std::min<size_t>(partition_.memory().limit() / 64, 64 << 20);
  Budget unlimited(SIZE_MAX);
  Arena keys(unlimited);
  Holding holding(partition_.memory(), MemoryPool::kDirectories);
  std::vector<IndexRun::Item> items;
  size_t key_bytes = 0;
  Buffer key;
  const auto add = [&](uint64_t slot, Bytes stored) {
    key.clear();
    AppendKey(partition_.type(), FromStored(partition_.type(), stored), key);
    const Bytes kept = keys.Copy(Bytes(key).substr(0, IndexRun::kMaxKey));
    items.push_back({KeyPrefix(kept), kept, slot});
    key_bytes += kept.size();
  };
  while (end_slot_ < end && holding.bytes() <= most_bytes) {
    const Partition::View view(partition_);
    do {
      end_slot_ = view.ScanPage(end_slot_, end, add);
      holding.Set(items.capacity() * sizeof(IndexRun::Item) + key_bytes);
    } while (end_slot_ < end && holding.bytes() <= most_bytes && view.HasReadAhead(end_slot_));
  }
  std::sort(items.begin(), items.end());
  Run run = NewRun();
  for (const IndexRun::Item& item : items) {
    run->Add(item);
  }
  run->Finish();
  runs_.push_back(std::move(run));
}

Index::Run Index::Merge(IndexRun& a, IndexRun& b) const {
  Run merged = NewRun();
  IndexRun::Cursor x(a);
  IndexRun::Cursor y(b);
  for (size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    if (j == b.size() || (i < a.size() && !(y.At(j) < x.At(i)))) {
      merged->Add(x.At(i));
      a.DiscardBefore(++i);
    } else {
      merged->Add(y.At(j));
      b.DiscardBefore(++j);
    }
  }
  merged->Finish();
  return merged;
}

Index::Run Index::Without(IndexRun& run, const std::vector<SlotRange>& deleted) const {
  Run kept = NewRun();
  IndexRun::Cursor cursor(run);
  for (size_t i = 0; i < run.size(); run.DiscardBefore(++i)) {
    const IndexRun::Item item = cursor.At(i);
    const auto range =
        std::partition_point(deleted.begin(), deleted.end(), [&](SlotRange other) { return other.end <= item.slot; });
    if (range == deleted.end() || range->first > item.slot) {
      kept->Add(item);
    }
  }
  kept->Finish();
  return kept;
}

}  // namespace fedb
