#include "store/index.h"

#include "value/codec.h"
#include "value/order.h"

namespace fedb {
namespace {

// Longer keys are cut. The caller tests every candidate, so that costs only selectivity.
constexpr size_t kMaxIndexKey = 128;
constexpr uint64_t kMaxUnindexed = 32;

}  // namespace

KeyRange KeyRange::All() { return {{kKeyOfValue}, {kKeyOfLastNull}}; }

KeyRange KeyRange::StartingWith(Bytes prefix) {
  prefix = prefix.substr(0, kMaxIndexKey);
  KeyRange range{Buffer(prefix), Buffer(prefix.substr(0, prefix.find_last_not_of('\xFF') + 1))};
  range.end.back() = static_cast<char>(range.end.back() + 1);
  return range;
}

void Index::Run::Add(uint64_t slot, Bytes key) {
  entries.push_back({KeyPrefix(key), slot, (keys.size() << 8) | key.size()});
  keys += key;
}

size_t Index::Run::LowerBound(Bytes key) const {
  const uint64_t prefix = KeyPrefix(key);
  const auto before = [&](const Entry& entry) {
    return entry.prefix != prefix ? entry.prefix < prefix : KeyOf(entry) < key;
  };
  return std::partition_point(entries.begin(), entries.end(), before) - entries.begin();
}

Index::Candidates Index::Find(const std::vector<KeyRange>& ranges) {
  Refresh();
  const platform::Shared guard(lock_);
  const size_t worthwhile = WorthwhileCandidates();
  Candidates found{{}, end_slot_};
  for (const Run& run : runs_) {
    for (const KeyRange& range : ranges) {
      for (size_t i = run.LowerBound(range.low); i < run.entries.size() && run.KeyOf(run.entries[i]) < range.end; i++) {
        if (found.slots.size() == worthwhile) {
          return {};
        }
        found.slots.push_back(run.entries[i].slot);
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
    uint64_t left = rank;
    for (size_t i = 0; i < ranges.size(); i++) {
      const KeyRange& range = ranges[descending ? ranges.size() - 1 - i : i];
      const size_t first = run.LowerBound(range.low);
      const size_t end = std::max(first, run.LowerBound(range.end));
      if (left < end - first) {
        const Bytes key = run.KeyOf(run.entries[descending ? end - 1 - left : first + left]);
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
    if (IsBehind()) {
      CatchUp();
    }
  }
}

size_t Index::WorthwhileCandidates() const {
  size_t worthwhile = Partition::kPageSlots;
  for (const Run& run : runs_) {
    worthwhile += run.entries.size() / 8;
  }
  return worthwhile;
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
      runs_.clear();
      end_slot_ = 0;
      restored_values_ = view.restored_values();
    }
  }
  Run run;
  Buffer key;
  for (uint64_t from = end_slot_; from < end;) {
    from = Partition::View(partition_).ScanPage(from, end, [&](uint64_t slot, Bytes stored) {
      key.clear();
      AppendKey(partition_.type(), FromStored(partition_.type(), stored), key);
      run.Add(slot, Bytes(key).substr(0, kMaxIndexKey));
    });
  }
  std::sort(run.entries.begin(), run.entries.end(), [&](const Entry& a, const Entry& b) {
    return a.prefix != b.prefix ? a.prefix < b.prefix : run.KeyOf(a) < run.KeyOf(b);
  });
  runs_.push_back(std::move(run));
  end_slot_ = end;
  for (size_t n = runs_.size(); n >= 2 && runs_[n - 2].entries.size() <= 2 * runs_[n - 1].entries.size(); n--) {
    runs_[n - 2] = Merge(runs_[n - 2], runs_[n - 1]);
    runs_.pop_back();
  }
}

// Leaves out the values that have been deleted.
Index::Run Index::Merge(const Run& a, const Run& b) const {
  Run merged;
  merged.entries.reserve(a.entries.size() + b.entries.size());
  merged.keys.reserve(a.keys.size() + b.keys.size());
  auto x = a.entries.begin();
  auto y = b.entries.begin();
  for (size_t left = a.entries.size() + b.entries.size(); left > 0;) {
    const Partition::View view(partition_);
    for (size_t batch = std::min(left, Partition::kPageSlots); batch > 0; batch--, left--) {
      const bool from_a = y == b.entries.end() || (x != a.entries.end() && a.KeyOf(*x) <= b.KeyOf(*y));
      const Entry& entry = from_a ? *x++ : *y++;
      if (view.Find(entry.slot)) {
        merged.Add(entry.slot, (from_a ? a : b).KeyOf(entry));
      }
    }
  }
  return merged;
}

}  // namespace fedb
