#include "store/partition.h"

namespace fedb {

size_t Partition::PagesPerRead() const {
  const size_t longest = std::max(largest(), kMinSealedSize) + sizeof(uint64_t);
  const size_t page_bytes =
      width_ != 0 ? width_ * kFrameSlots : std::min(longest * kFrameSlots, std::max(longest, PageValues::kMaxWeight));
  return std::clamp<size_t>(pager_.batch_bytes() / page_bytes, 1, 64);
}

Partition::Loaded Partition::Read(const std::vector<const Page*>& pages) const {
  Loaded loaded(pages.size());
  for (const bool from_cache : {true, false}) {
    std::vector<size_t> positions;
    std::vector<uint64_t> ids;
    for (size_t i = 0; i < pages.size(); i++) {
      if (static_cast<bool>(pages[i]->cached) == from_cache) {
        positions.push_back(i);
        ids.push_back(from_cache ? pages[i]->cached.id() : pages[i]->stored.id);
      }
    }
    const auto decode = [&](size_t i, Bytes payload) {
      const Page& page = *pages[positions[i]];
      Reader in(payload, sqlstate::kDataCorrupted);
      in.Expect(in.Read<uint64_t>() == FidOf(page.first));
      auto values = std::make_unique<PageValues>(width_, pager_);
      values->Decode(in);
      // A value outside the page's slots would be overwritten or lost.
      const uint64_t frame = page.first / kFrameSlots * kFrameSlots;
      const uint64_t end = std::clamp(next_slot_, page.first, pages_.EndOf(page));
      in.Expect(values->count() == page.count && values->CountIn(page.first - frame, end - frame) == page.count);
      loaded[positions[i]] = std::move(values);
    };
    if (from_cache) {
      pager_.cache().ReadAll(ids, decode);
    } else if (!ids.empty()) {
      pager_.archive().ReadAll(Archive::Kind::kPage, ids, decode);
    }
  }
  return loaded;
}

void Partition::Install(const Page& page, std::unique_ptr<PageValues>& values) {
  PageValues* const released = values.release();
  if (PageValues* absent = nullptr; !page.values.compare_exchange_strong(absent, released)) {
    values.reset(released);
  }
}

void Partition::Expect(size_t size) {
  for (size_t old = expected_size_; old < size && !expected_size_.compare_exchange_weak(old, size);) {
  }
}

std::optional<size_t> Partition::ShortBound() const {
  const size_t bound = width_ != 0 ? width_ : expected_size_.load();
  return bound != 0 && bound >= largest() && bound <= kMinSealedSize ? std::optional(bound) : std::nullopt;
}

void Partition::Encode(const Page& page, const PageValues& values, std::optional<size_t> bound, Buffer& out) const {
  Append(out, FidOf(page.first));
  values.Encode(bound.value_or(kMinSealedSize), out);
}

bool Partition::Evict(bool use_cache) {
  std::vector<Page*> unwritten;
  Page* page = nullptr;
  for (size_t freed = 0; freed <= pager_.batch_bytes() && (page = pages_.FirstIn(hand_, kSlotEnd)) != nullptr;) {
    hand_ = pages_.EndOf(*page);
    const bool can_go = use_cache || page->cached || page->stored.IsCurrent(pager_.last_checkpoint());
    if (page->resident() != nullptr && can_go && !page->TakeUse()) {
      freed += page->resident()->memory();
      if (page->cached || !use_cache) {
        delete page->values.exchange(nullptr);
      } else {
        unwritten.push_back(page);
      }
    }
  }
  const bool finished = page == nullptr;
  hand_ = finished ? 0 : hand_;
  if (!unwritten.empty()) {
    std::vector<Cache::Block> blocks = pager_.cache().WriteAll(unwritten.size(), [&](size_t i, Buffer& out) {
      Encode(*unwritten[i], *unwritten[i]->resident(), ShortBound(), out);
    });
    for (size_t i = 0; i < blocks.size(); i++) {
      unwritten[i]->cached = std::move(blocks[i]);
      delete unwritten[i]->values.exchange(nullptr);
    }
  }
  return finished;
}

}  // namespace fedb
