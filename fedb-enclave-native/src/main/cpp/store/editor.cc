#include "store/editor.h"

namespace fedb {

void Partition::Editor::DeleteRange(uint64_t from, uint64_t end) {
  PageDirectory& pages = partition_.pages_;
  while (Page* page = pages.FirstIn(from, end)) {
    const uint64_t page_end = pages.EndOf(*page);
    from = std::max(from, page->first);
    NoteDeleted(from, std::min(end, page_end));
    if (page->count != 0 && (from > page->first || end < page_end)) {
      partition_.pager_.MakeRoom(&partition_);
      DeleteWithin(*page, from, std::min(end, page_end));
    } else {
      partition_.live_values_ -= page->count;
      pages.Drop(*page);
    }
    from = page_end;
  }
}

void Partition::Editor::DeleteWithin(Page& page, uint64_t from, uint64_t end) {
  PageValues& values = Load(page);
  for (uint64_t slot = from; slot < end; slot++) {
    if (values.Has(slot % kFrameSlots)) {
      partition_.pages_.Touch(page);
      values.Remove(slot % kFrameSlots);
      partition_.live_values_--;
      page.count--;
    }
  }
  if (page.count == 0) {
    partition_.pages_.Drop(page);
  } else {
    values.Shrink(partition_.pages_.Find(partition_.next_slot_) == &page);
  }
}

void Partition::Editor::NoteDeleted(uint64_t from, uint64_t end) {
  auto& deleted = partition_.deleted_;
  // A later Put may take the slots from here on.
  end = std::min(end, partition_.next_slot_);
  if (!deleted || from >= end) {
    return;
  }
  if (!deleted->empty() && deleted->back().end == from) {
    deleted->back().end = end;
  } else if (deleted->size() * sizeof(SlotRange) < partition_.pager_.batch_bytes()) {
    deleted->push_back({from, end});
  } else {
    deleted.reset();
  }
}

void Partition::Editor::RequireSlots(size_t count) const {
  Require(count < kSlotEnd - partition_.next_slot_, sqlstate::kLimitExceeded,
          "a confidential column has run out of field identifiers");
  Require(partition_.pager_.used(MemoryPool::kDirectories) <= partition_.pager_.limit() / 2, sqlstate::kOutOfMemory,
          "the enclave has too little memory to keep track of more values; raise the server's setting \"memory\"");
}

uint64_t Partition::Editor::FirstTaken(uint64_t from, uint64_t end) {
  Page* page = partition_.pages_.FirstIn(from, end);
  if (page == nullptr || page->first > from) {
    return page == nullptr ? end : page->first;
  }
  partition_.pager_.RequireRoom(&partition_);
  const PageValues& values = Load(*page);
  end = std::min(end, partition_.pages_.EndOf(*page));
  while (from < end && !values.Has(from % kFrameSlots)) {
    from++;
  }
  return from;
}

PageValues& Partition::Editor::Load(Page& page) {
  if (page.resident() == nullptr) {
    Install(page, partition_.Read({&page})[0]);
  }
  page.NoteUse();
  return *page.resident();
}

Page& Partition::Editor::AddPage(uint64_t first, std::unique_ptr<PageValues> values) {
  Page& page = partition_.pages_.Add(first);
  page.count = static_cast<uint16_t>(values->count());
  Install(page, values);
  partition_.pages_.Touch(page);
  return page;
}

Page& Partition::Editor::PageToFill(uint64_t slot, size_t size) {
  Require(size <= kMaxValueSize, sqlstate::kLimitExceeded, "a confidential value cannot exceed 256 MB");
  partition_.pager_.RequireRoom(&partition_);
  Page* page = partition_.pages_.Find(slot);
  if (page == nullptr) {
    page =
        &AddPage(slot / kFrameSlots * kFrameSlots, std::make_unique<PageValues>(partition_.width_, partition_.pager_));
  }
  if (!Load(*page).HasRoomFor(size) && slot > page->first) {
    Page& lower = *page;
    page = &Split(lower, slot);
    if (lower.count == 0) {
      partition_.pages_.Drop(lower);
    }
  }
  if (!page->resident()->HasRoomFor(size)) {
    Split(*page, slot + 1);
  }
  partition_.pages_.Touch(*page);
  page->resident()->Reserve(size, partition_.expected_page_bytes_);
  return *page;
}

// Gives the new page, which has the slots from this one on.
Page& Partition::Editor::Split(Page& page, uint64_t slot) {
  PageValues& values = *page.resident();
  auto moved = std::make_unique<PageValues>(partition_.width_, partition_.pager_);
  moved->CopyFrom(values, slot % kFrameSlots);
  Page& upper = AddPage(slot, std::move(moved));
  partition_.splits_ += slot < partition_.next_slot_ ? 1 : 0;
  if (upper.count != 0) {
    partition_.pages_.Touch(page);
    upper.resident()->Scan(0, kFrameSlots, [&](size_t index, Bytes /*value*/) { values.Remove(index); });
    page.count -= upper.count;
  }
  return upper;
}

void Partition::Editor::NoteFilled(Page& page, uint64_t end, size_t largest) {
  PageValues& values = *page.resident();
  partition_.live_values_ += values.count() - page.count;
  page.count = static_cast<uint16_t>(values.count());
  partition_.next_slot_ = std::max(partition_.next_slot_, end);
  partition_.expected_page_bytes_ = values.bytes() + values.bytes() / 16;
  if (partition_.width_ == 0 && largest > partition_.largest() && largest <= kMaxValueSize) {
    partition_.largest_.store(largest, std::memory_order_relaxed);
  }
  values.Pack();
}

}  // namespace fedb
