#include "store/page_directory.h"

namespace fedb {
namespace {

constexpr size_t kPageMemory = sizeof(Page) + 16;

}  // namespace

Page* PageDirectory::FirstIn(uint64_t from, uint64_t end) const {
  end = std::min<uint64_t>(end, tables_.size() * kTableSlots);
  while (from < end) {
    if (Page* page = Find(from)) {
      return page;
    }
    if (Page* page = LowestAbove(from)) {
      return page->first < end ? page : nullptr;
    }
    const uint64_t step = table(from / kTableSlots) != nullptr ? kFrameSlots : kTableSlots;
    from = (from / step + 1) * step;
  }
  return nullptr;
}

uint64_t PageDirectory::EndOf(const Page& page) const {
  const Page* next = LowestAbove(page.first);
  return next != nullptr ? next->first : (page.first / kFrameSlots + 1) * kFrameSlots;
}

Page& PageDirectory::Add(uint64_t first) {
  const size_t number = first / kTableSlots;
  if (const size_t before = tables_.size(); number >= before) {
    tables_.resize(number + 1);
    holding_.Set(holding_.bytes() + (number + 1 - before) * sizeof(void*));
  }
  if (!tables_[number]) {
    tables_[number] = std::make_unique<Table>();
    holding_.Set(holding_.bytes() + sizeof(Table));
  }
  auto page = std::make_unique<Page>(first);
  std::unique_ptr<Page>& link = LinkTo(first);
  page->lower = std::move(link);
  link = std::move(page);
  tables_[number]->pages++;
  holding_.Set(holding_.bytes() + kPageMemory);
  return *link;
}

void PageDirectory::Drop(Page& page) {
  Table& table = *tables_[page.first / kTableSlots];
  if (page.stored.id != 0) {
    table.obsolete.push_back(page.stored.id);
  }
  table.stored.dirty = true;
  table.pages--;
  holding_.Set(holding_.bytes() - kPageMemory);
  std::unique_ptr<Page>& link = LinkTo(page.first);
  link = std::move(page.lower);
}

void PageDirectory::Touch(Page& page) {
  page.stored.dirty = tables_[page.first / kTableSlots]->stored.dirty = true;
  page.cached = {};
  page.full_cells.store(nullptr, std::memory_order_relaxed);
  page.NoteUse();
}

void PageDirectory::DropEmptyTables(uint32_t last_committed) {
  for (std::unique_ptr<Table>& table : tables_) {
    if (table && table->pages == 0 && table->stored.IsCurrent(last_committed)) {
      table.reset();
      holding_.Set(holding_.bytes() - sizeof(Table));
    }
  }
}

Page* PageDirectory::LowestAbove(uint64_t slot) const {
  Page* lowest = nullptr;
  for (Page* page = HighestOfFrame(slot); page != nullptr && page->first > slot; page = page->lower.get()) {
    lowest = page;
  }
  return lowest;
}

std::unique_ptr<Page>& PageDirectory::LinkTo(uint64_t slot) {
  std::unique_ptr<Page>* link = &tables_[slot / kTableSlots]->frames[slot / kFrameSlots % kTableFrames];
  while (*link && (*link)->first > slot) {
    link = &(*link)->lower;
  }
  return *link;
}

}  // namespace fedb
