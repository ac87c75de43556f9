#include "store/page_directory.h"

namespace fedb {
namespace {

constexpr size_t kPageMemory = sizeof(Page) + 16;

}  // namespace

size_t PageDirectory::NextTable(size_t number) const {
  while (number < table_count() && table(number) == nullptr) {
    number = shelves_[number / kShelfTables] ? number + 1 : (number / kShelfTables + 1) * kShelfTables;
  }
  return number;
}

Page* PageDirectory::FirstIn(uint64_t from, uint64_t end) const {
  end = std::min<uint64_t>(end, table_count() * kTableSlots);
  while (from < end) {
    if (Page* page = Find(from)) {
      return page;
    }
    if (Page* page = LowestAbove(from)) {
      return page->first < end ? page : nullptr;
    }
    from = std::max((from / kFrameSlots + 1) * kFrameSlots, NextTable(from / kTableSlots) * kTableSlots);
  }
  return nullptr;
}

uint64_t PageDirectory::EndOf(const Page& page) const {
  const Page* next = LowestAbove(page.first);
  return next != nullptr ? next->first : (page.first / kFrameSlots + 1) * kFrameSlots;
}

Page& PageDirectory::Add(uint64_t first) {
  Table& opened = OpenTable(first / kTableSlots);
  auto page = std::make_unique<Page>(first);
  std::unique_ptr<Page>& link = LinkTo(first);
  page->lower = std::move(link);
  link = std::move(page);
  opened.pages++;
  holding_.Set(holding_.bytes() + kPageMemory);
  return *link;
}

void PageDirectory::Drop(Page& page) {
  Table& owner = *table(page.first / kTableSlots);
  if (page.stored.id != 0) {
    owner.obsolete.push_back(page.stored.id);
  }
  owner.stored.dirty = true;
  owner.pages--;
  holding_.Set(holding_.bytes() - kPageMemory);
  std::unique_ptr<Page>& link = LinkTo(page.first);
  link = std::move(page.lower);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what the directory owns.
// NOLINTNEXTLINE(readability-make-member-function-const): the tables are part of the directory.
void PageDirectory::Touch(Page& page) {
  page.stored.dirty = table(page.first / kTableSlots)->stored.dirty = true;
  page.cached = {};
  page.full_cells.store(nullptr, std::memory_order_relaxed);
  page.NoteUse();
}

void PageDirectory::DropEmptyTables(uint32_t last_committed) {
  for (size_t number = NextTable(0); number < table_count(); number = NextTable(number + 1)) {
    if (table(number)->pages != 0 || !table(number)->stored.IsCurrent(last_committed)) {
      continue;
    }
    std::unique_ptr<Shelf>& shelf = shelves_[number / kShelfTables];
    (*shelf)[number % kShelfTables].reset();
    holding_.Set(holding_.bytes() - sizeof(Table));
    if (std::all_of(shelf->begin(), shelf->end(), [](const std::unique_ptr<Table>& other) { return !other; })) {
      shelf.reset();
      holding_.Set(holding_.bytes() - sizeof(Shelf));
    }
  }
}

PageDirectory::Table& PageDirectory::OpenTable(size_t number) {
  const size_t place = number / kShelfTables;
  if (const size_t before = shelves_.size(); place >= before) {
    shelves_.resize(place + 1);
    holding_.Set(holding_.bytes() + (place + 1 - before) * sizeof(void*));
  }
  if (!shelves_[place]) {
    shelves_[place] = std::make_unique<Shelf>();
    holding_.Set(holding_.bytes() + sizeof(Shelf));
  }
  std::unique_ptr<Table>& opened = (*shelves_[place])[number % kShelfTables];
  if (!opened) {
    opened = std::make_unique<Table>();
    holding_.Set(holding_.bytes() + sizeof(Table));
  }
  return *opened;
}

Page* PageDirectory::LowestAbove(uint64_t slot) const {
  Page* lowest = nullptr;
  for (Page* page = HighestOfFrame(slot); page != nullptr && page->first > slot; page = page->lower.get()) {
    lowest = page;
  }
  return lowest;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what the directory owns.
// NOLINTNEXTLINE(readability-make-member-function-const): the tables are part of the directory.
std::unique_ptr<Page>& PageDirectory::LinkTo(uint64_t slot) {
  std::unique_ptr<Page>* link = &table(slot / kTableSlots)->frames[slot / kFrameSlots % kTableFrames];
  while (*link && (*link)->first > slot) {
    link = &(*link)->lower;
  }
  return *link;
}

}  // namespace fedb
