#include "store/index.h"

#include "collation/collation.h"
#include "value/codec.h"
#include "value/order.h"

namespace fedb {
namespace {

constexpr uint64_t kMaxUnindexed = 32;

// A sort key is several times as long as its text, and its start has the letters.
constexpr size_t kMaxCollatedKey = 48;

// What is left of one run's part of a range, read from either end.
class RunSpan {
 public:
  RunSpan(IndexRun::Cursor& cursor, const KeyRange& range, bool descending)
      : cursor_(&cursor),
        descending_(descending),
        first_(cursor.LowerBound(range.low)),
        end_(std::max(first_, cursor.LowerBound(range.end))) {}

  size_t size() const { return end_ - first_; }
  IndexRun::Item Next() const { return cursor_->At(descending_ ? end_ - 1 : first_); }
  void Skip() { descending_ ? end_-- : first_++; }

  bool operator<(const RunSpan& other) const {
    return size() > 0 && (other.size() == 0 || (descending_ ? other.Next() < Next() : Next() < other.Next()));
  }

 private:
  IndexRun::Cursor* cursor_;
  bool descending_;
  size_t first_;
  size_t end_;
};

}  // namespace

KeyRange KeyRange::All() { return {{kKeyOfValue}, {kKeyOfLastNull}}; }

KeyRange KeyRange::StartingWith(Bytes prefix) {
  prefix = prefix.substr(0, IndexRun::kMaxKey);
  KeyRange range{Buffer(prefix), Buffer(prefix.substr(0, prefix.find_last_not_of('\xFF') + 1))};
  range.end.back() = static_cast<char>(range.end.back() + 1);
  return range;
}

void Index::MakeKey(Type type, const Datum& value, int32_t order, Buffer& key) {
  key.clear();
  AppendKey(type, value, key);
  key.resize(std::min(key.size(), order == kOwnOrder ? IndexRun::kMaxKey : kMaxCollatedKey));
}

void Index::MakeKeyOfValue(Type type, const Datum& value, int32_t order, Arena& scratch, Buffer& key) {
  if (order == kOwnOrder) {
    return MakeKey(type, value, order, key);
  }
  const Arena::Mark mark = scratch.mark();
  const Bytes text = type == Type::kChar ? text::TrimPadding(value.bytes()) : value.bytes();
  MakeKey(Type::kBytea, Datum::Of(collation::SortKey(text, order, scratch)), order, key);
  scratch.Rewind(mark);
}

template <typename Change>
auto Index::Changing(Change change) {
  const platform::Exclusive guard(lock_);
  try {
    return change();
  } catch (...) {
    orders_.clear();
    throw;
  }
}

template <typename Read>
auto Index::Reading(int32_t order, Read read) {
  {
    const platform::Shared guard(lock_);
    if (const auto found = orders_.find(order); found != orders_.end() && !IsBehind(found->second)) {
      return read(found->second);
    }
  }
  return Changing([&] { return read(CatchUp(order)); });
}

Index::Candidates Index::Find(const std::vector<KeyRange>& ranges, int32_t order, uint64_t most) {
  Candidates found = Reading(order, [&](const Ordered& index) -> Candidates {
    const size_t worthwhile = std::min<uint64_t>(most, WorthwhileCandidates(index));
    std::vector<IndexRun::Cursor> cursors = index.levels.Cursors();
    std::vector<RunSpan> spans;
    size_t count = 0;
    for (IndexRun::Cursor& cursor : cursors) {
      for (const KeyRange& range : ranges) {
        if (const RunSpan span(cursor, range, false); span.size() > 0) {
          count += spans.emplace_back(span).size();
        }
        if (count > worthwhile) {
          return {};
        }
      }
    }
    Candidates candidates{{}, index.end_slot};
    candidates.slots.reserve(count);
    for (RunSpan& span : spans) {
      for (; span.size() > 0; span.Skip()) {
        candidates.slots.push_back(span.Next().slot);
      }
    }
    return candidates;
  });
  std::sort(found.slots.begin(), found.slots.end());
  return found;
}

std::optional<Buffer> Index::KeyAtRank(const std::vector<KeyRange>& ranges, int32_t order, uint64_t rank,
                                       bool descending) {
  return Reading(order, [&](const Ordered& index) -> std::optional<Buffer> {
    std::vector<IndexRun::Cursor> cursors = index.levels.Cursors();
    const bool worthwhile = rank <= WorthwhileCandidates(index);
    for (size_t i = 0; worthwhile && i < ranges.size(); i++) {
      std::vector<RunSpan> spans;
      size_t count = 0;
      for (IndexRun::Cursor& cursor : cursors) {
        count += spans.emplace_back(cursor, ranges[descending ? ranges.size() - 1 - i : i], descending).size();
      }
      if (rank < count) {
        for (; rank > 0; rank--) {
          std::min_element(spans.begin(), spans.end())->Skip();
        }
        return Buffer(std::min_element(spans.begin(), spans.end())->Next().key);
      }
      rank -= count;
    }
    return std::nullopt;
  });
}

void Index::Purge() {
  Changing([&] { CondemnDeleted(); });
  const auto purge_some = [&] {
    return std::any_of(orders_.begin(), orders_.end(), [](auto& each) { return each.second.levels.Purge(); });
  };
  while (Changing(purge_some)) {
  }
}

size_t Index::WorthwhileCandidates(const Ordered& index) const {
  return std::min<size_t>(Partition::kPageSlots + index.levels.size() / 8, partition_.memory().limit() / 512);
}

bool Index::IsBehind(const Ordered& index) const {
  const Partition::View view(partition_);
  return view.next_slot() - index.end_slot > kMaxUnindexed || view.restored_values() != restored_values_;
}

Index::Ordered& Index::CatchUp(int32_t order) {
  uint64_t end = 0;
  {
    const Partition::View view(partition_);
    end = view.next_slot();
    if (view.restored_values() != restored_values_) {
      // Recovery fills slots in any order, perhaps below those that are indexed.
      orders_.clear();
      restored_values_ = view.restored_values();
    }
  }
  if (orders_.empty()) {
    Partition::Editor(partition_).TakeDeleted();
  }
  Ordered& index = orders_.try_emplace(order, partition_.memory(), WidthOf(partition_.type()) == 0).first->second;
  if (IsBehind(index)) {
    while (index.end_slot < end) {
      AddRun(index, order, end);
    }
  }
  return index;
}

void Index::CondemnDeleted() {
  if (orders_.empty()) {
    return;
  }
  auto deleted = Partition::Editor(partition_).TakeDeleted();
  if (!deleted) {
    return orders_.clear();
  }
  // With each end raised to the highest before it, one search tells whether any range has a slot.
  std::sort(deleted->begin(), deleted->end(), [](SlotRange a, SlotRange b) { return a.first < b.first; });
  for (size_t i = 1; i < deleted->size(); i++) {
    (*deleted)[i].end = std::max((*deleted)[i].end, (*deleted)[i - 1].end);
  }
  for (auto& [order, index] : orders_) {
    index.levels.Condemn(*deleted);
  }
}

void Index::AddRun(Ordered& index, int32_t order, uint64_t end) {
  const size_t most_bytes = std::min<size_t>(partition_.memory().limit() / 64, 64 << 20);
  Budget unlimited(SIZE_MAX);
  Arena keys(unlimited);
  Holding holding(partition_.memory(), MemoryPool::kDirectories);
  std::vector<IndexRun::Item> items;
  size_t key_bytes = 0;
  Buffer key;
  const auto add = [&](uint64_t slot, Bytes stored) {
    MakeKeyOfValue(partition_.type(), FromStored(partition_.type(), stored), order, keys, key);
    const Bytes kept = keys.Copy(key);
    items.push_back({KeyPrefix(kept), kept, slot});
    key_bytes += kept.size();
  };
  uint64_t& next = index.end_slot;
  while (next < end && holding.bytes() <= most_bytes) {
    const Partition::View view(partition_);
    do {
      next = view.ScanPage(next, end, add);
      holding.Set(items.capacity() * sizeof(IndexRun::Item) + key_bytes);
    } while (next < end && holding.bytes() <= most_bytes && view.HasReadAhead(next));
  }
  std::sort(items.begin(), items.end());
  index.levels.Add(items);
}

}  // namespace fedb
