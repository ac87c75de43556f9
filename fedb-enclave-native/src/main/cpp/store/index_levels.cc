#include "store/index_levels.h"

namespace fedb {
namespace {

// More than there are levels, so that merging keeps up.
constexpr size_t kMovesPerKey = 64;
constexpr size_t kMovesPerPurge = 8192;

template <typename Levels, typename Visit>
void EachRun(const Levels& levels, Visit visit) {
  for (const auto& level : levels) {
    visit(*level.run);
    for (const auto& source : level.sources) {
      visit(*source);
    }
  }
}

}  // namespace

size_t IndexLevels::size() const {
  size_t size = 0;
  EachRun(levels_, [&](const IndexRun& run) { size += run.size() - run.first(); });
  return size;
}

std::vector<IndexRun::Cursor> IndexLevels::Cursors() const {
  std::vector<IndexRun::Cursor> cursors;
  cursors.reserve(levels_.size());
  EachRun(levels_, [&](const IndexRun& run) { cursors.emplace_back(run); });
  return cursors;
}

void IndexLevels::Add(const std::vector<IndexRun::Item>& items) {
  Run run = NewRun();
  for (const IndexRun::Item& item : items) {
    run->Add(item);
  }
  run->Finish();
  levels_.emplace_back().run = std::move(run);
  Merge(kMovesPerKey * (items.size() + 1));
}

void IndexLevels::Condemn(std::vector<SlotRange> slots) {
  condemned_ = std::move(slots);
  for (Level& level : levels_) {
    level.purging = false;
    level.condemned = std::any_of(condemned_.begin(), condemned_.end(), [&](SlotRange range) {
      return !level.sources.empty() || level.run->Overlaps(range.first, range.end);
    });
  }
}

bool IndexLevels::Purge() {
  const auto level = std::find_if(levels_.begin(), levels_.end(), [](const Level& each) { return each.condemned; });
  if (level == levels_.end()) {
    condemned_ = {};
    return false;
  }
  if (level->sources.empty()) {
    StartMerge(*level);
  }
  Advance(*level, kMovesPerPurge);
  return true;
}

bool IndexLevels::IsCondemned(uint64_t slot) const {
  const auto range =
      std::partition_point(condemned_.begin(), condemned_.end(), [&](SlotRange other) { return other.end <= slot; });
  return range != condemned_.end() && range->first <= slot;
}

void IndexLevels::StartMerge(Level& level) const {
  level.sources.push_back(std::exchange(level.run, NewRun()));
  level.purging = level.condemned;
}

// The smallest levels come first, so that a long merge does not let them pile up.
void IndexLevels::Merge(size_t work) {
  for (size_t end = levels_.size(); end > 0 && work > 0;) {
    Level& level = levels_[end - 1];
    Level* older = end > 1 ? &levels_[end - 2] : nullptr;
    if (!level.sources.empty()) {
      work -= std::min(work, Advance(level, work));
    } else if (older != nullptr && older->sources.empty() && older->run->size() <= 2 * level.run->size()) {
      older->condemned = older->condemned || level.condemned;
      older->sources.push_back(std::move(level.run));
      StartMerge(*older);
      levels_.erase(levels_.begin() + static_cast<ptrdiff_t>(--end));
    } else {
      end--;
    }
  }
}

size_t IndexLevels::Advance(Level& level, size_t work) const {
  IndexRun& a = *level.sources.front();
  IndexRun& b = *level.sources.back();
  IndexRun::Cursor x(a);
  IndexRun::Cursor y(b);
  size_t moved = 0;
  for (; !a.empty() || !b.empty(); moved++) {
    if (moved >= work && level.run->IsReadable()) {
      return moved;
    }
    const bool from_a = &a == &b || b.empty() || (!a.empty() && !(y.At(b.first()) < x.At(a.first())));
    const IndexRun::Item item = from_a ? x.At(a.first()) : y.At(b.first());
    if (!level.purging || !IsCondemned(item.slot)) {
      level.run->Add(item);
    }
    (from_a ? a : b).DropFirst();
  }
  level.run->Finish();
  level.sources.clear();
  level.condemned = level.condemned && !level.purging;
  level.purging = false;
  return moved;
}

}  // namespace fedb
