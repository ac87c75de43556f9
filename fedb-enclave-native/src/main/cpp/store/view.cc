#include "store/view.h"

namespace fedb {

std::optional<Bytes> Partition::View::Find(uint64_t slot) const {
  const Page* page = partition_.pages_.Find(slot);
  if (page == nullptr) {
    return std::nullopt;
  }
  const PageValues* values = AtHand(*page);
  if (values == nullptr) {
    Fetch({page}, false);
    values = AtHand(*page);
  }
  return values->Has(slot % kFrameSlots) ? std::optional(values->At(slot % kFrameSlots)) : std::nullopt;
}

template <typename SlotFor>
size_t Partition::View::PrefetchFor(size_t first, size_t end, SlotFor slot_of) const {
  std::vector<const Page*> absent;
  for (; first < end; first++) {
    const Page* page = partition_.pages_.Find(slot_of(first));
    if (page == nullptr || (!absent.empty() && absent.back() == page)) {
      continue;
    }
    if (page->resident() != nullptr) {
      page->NoteUse();
    } else if (absent.size() < partition_.PagesPerRead()) {
      absent.push_back(page);
    } else {
      break;
    }
  }
  if (!absent.empty()) {
    Fetch(absent, false);
  }
  return first;
}

size_t Partition::View::Prefetch(const uint64_t* slots, size_t count) const {
  return PrefetchFor(0, count, [&](size_t i) { return slots[i]; });
}

void Partition::View::NoteMiss(Misses& misses, uint64_t slot, size_t index) { misses.push_back({slot, index, {}}); }

size_t Partition::View::ReadMisses(Misses& misses, size_t first) const {
  if (first == 0) {
    std::sort(misses.begin(), misses.end(), [](const Miss& a, const Miss& b) { return a.slot < b.slot; });
  }
  const size_t end = PrefetchFor(first, misses.size(), [&](size_t i) { return misses[i].slot; });
  for (size_t i = first; i < end; i++) {
    const std::optional<Bytes> value = Find(misses[i].slot);
    RequireValue(value.has_value());
    misses[i].value = *value;
  }
  return end;
}

const PageValues* Partition::View::AtHand(const Page& page) const {
  if (const PageValues* values = page.resident()) {
    return values;
  }
  const auto found = std::partition_point(borrowed_.begin(), borrowed_.end(),
                                          [&](const Borrowed& other) { return other.page->first < page.first; });
  return found != borrowed_.end() && found->page == &page ? found->values.get() : nullptr;
}

const PageValues& Partition::View::ValuesToScan(const Page& page, uint64_t end) const {
  if (const PageValues* values = AtHand(page)) {
    page.NoteUse();
    return *values;
  }
  const PageDirectory& pages = partition_.pages_;
  std::vector<const Page*> absent;
  const Page* next = &page;
  for (size_t left = partition_.PagesPerRead(); next != nullptr && left > 0; left--) {
    if (next->resident() == nullptr) {
      absent.push_back(next);
    }
    next = pages.FirstIn(pages.EndOf(*next), end);
  }
  Fetch(absent, true);
  return *AtHand(page);
}

void Partition::View::Fetch(const std::vector<const Page*>& pages, bool scanning) const {
  borrowed_.clear();
  Loaded loaded = partition_.Read(pages);
  for (size_t i = 0; i < pages.size(); i++) {
    if (partition_.pager_.Admits(scanning)) {
      Install(*pages[i], loaded[i]);
    } else {
      borrowed_.push_back({pages[i], std::move(loaded[i])});
    }
  }
}

}  // namespace fedb
