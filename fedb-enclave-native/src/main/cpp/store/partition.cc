#include "store/partition.h"

namespace fedb {

char* Partition::Occupy(uint64_t first, size_t count) {
  const size_t table = first / kTableSlots;
  tables_.resize(std::max(tables_.size(), table + 1));
  if (!tables_[table]) {
    tables_[table] = std::make_unique<Table>();
  }
  std::unique_ptr<Page>& page = (*tables_[table])[first / kPageSlots % kTablePages];
  if (!page) {
    page = std::make_unique<Page>(Page{{}, 0, AllocateMemory(kPageSlots * cell_size())});
  }
  const size_t start = first % kPageSlots;
  for (size_t index = start; index < start + count;) {
    const size_t bits = std::min(64 - index % 64, start + count - index);
    page->live[index / 64] |= UINT64_MAX >> (64 - bits) << (index % 64);
    index += bits;
  }
  page->count += count;
  live_values_ += count;
  next_slot_ = std::max(next_slot_, first + count);
  return static_cast<char*>(std::memset(page->cells.get() + start * cell_size(), 0, count * cell_size()));
}

uint64_t Partition::View::SkipGap(uint64_t from, uint64_t end) const {
  while (from < end && partition_.FindPage(from) == nullptr) {
    const size_t table = from / kTableSlots;
    if (table >= partition_.tables_.size()) {
      return end;
    }
    const uint64_t step = partition_.tables_[table] ? kPageSlots : kTableSlots;
    from = (from / step + 1) * step;
  }
  return from;
}

void Partition::Editor::Restore(uint64_t slot, Bytes value) {
  Require(slot < kSlotEnd - 1, sqlstate::kDataCorrupted, "the log has a slot that is out of range");
  if (const auto present = partition_.Find(slot)) {
    Require(*present == value, sqlstate::kDataCorrupted, "the log has two values for one field identifier");
    return;
  }
  Fill(slot, slot + 1, [&] { return value; });
  partition_.restored_values_++;
}

void Partition::Editor::Delete(uint64_t slot) {
  Page* page = partition_.FindPage(slot);
  const size_t index = slot % kPageSlots;
  if (page == nullptr || !page->Has(index)) {
    return;
  }
  page->live[index / 64] &= ~(uint64_t{1} << (index % 64));
  page->count--;
  partition_.live_values_--;
  if (const size_t width = partition_.width_; width != 0) {
    platform::Wipe(page->cells.get() + index * width, width);
  } else {
    partition_.slabs_.Remove(LoadNative<Slabs::Ref>(page->cells.get() + index * sizeof(Slabs::Ref)));
  }
  if (page->count == 0) {
    (*partition_.tables_[slot / kTableSlots])[slot / kPageSlots % kTablePages].reset();
  }
}

void Partition::Editor::DeleteRange(uint64_t from, uint64_t end) {
  end = std::min<uint64_t>(end, partition_.tables_.size() * kTableSlots);
  while (from < end) {
    if (partition_.FindPage(from) == nullptr) {
      from = (from / kPageSlots + 1) * kPageSlots;
    } else {
      Delete(from++);
    }
  }
}

}  // namespace fedb
