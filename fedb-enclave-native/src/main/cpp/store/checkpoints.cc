#include "store/checkpoints.h"

namespace fedb {
namespace {

constexpr uint64_t kTableSlots = PageDirectory::kTableSlots;
constexpr size_t kStepBytes = 1 << 20;
constexpr size_t kTablesPerRead = 64;
constexpr std::string_view kTryAgain = "40001";

}  // namespace

Checkpoints::Checkpoints(const DataKeys& data_keys, MappingStore& store)
    : store_(store), archive_(data_keys, store.memory().host()) {
  store.memory().set_archive(archive_);
}

uint64_t Checkpoints::Load(Bytes sealed_manifest) {
  const platform::Exclusive guard(lock_);
  Require(!loaded_ && number_ == 0, sqlstate::kProtocolViolation, "it is too late to load a checkpoint");
  const Buffer manifest = archive_.OpenManifest(sealed_manifest);
  loaded_ = true;
  Reader in(manifest, sqlstate::kDataCorrupted);
  const auto height = in.Read<uint64_t>();
  while (!in.done()) {
    const auto id = in.Read<uint16_t>();
    LoadTables(store_.Open(id, TypeOf(in.Read<uint8_t>())).values, in);
  }
  const platform::Exclusive warming_guard(warming_lock_);
  cold_columns_ = store_.Columns();
  return height;
}

void Checkpoints::LoadTables(Partition& partition, Reader& in) {
  const platform::Exclusive guard(partition.lock_);
  Require(partition.pages_.table_count() == 0, sqlstate::kProtocolViolation, "it is too late to load a checkpoint");
  const auto next_slot = in.Read<uint64_t>();
  in.Expect(next_slot < kSlotEnd);
  // Values can reach a page before their slots are leased, so this may be above the floor.
  partition.next_slot_ = std::max(partition.next_slot_, next_slot);
  partition.largest_ = in.Read<uint32_t>();
  partition.restored_values_++;
  for (size_t left = in.Count(); left > 0;) {
    std::vector<size_t> numbers;
    std::vector<uint64_t> ids;
    for (; left > 0 && ids.size() < kTablesPerRead; left--) {
      numbers.push_back(in.Read<uint32_t>());
      ids.push_back(in.Read<uint64_t>());
    }
    archive_.ReadAll(Archive::Kind::kTable, ids,
                     [&](size_t i, Bytes payload) { LoadTable(partition, numbers[i], ids[i], payload); });
  }
}

void Checkpoints::LoadTable(Partition& partition, size_t number, uint64_t id, Bytes payload) {
  Reader in(payload, sqlstate::kDataCorrupted);
  in.Expect(number < kSlotEnd / kTableSlots && partition.pages_.table(number) == nullptr);
  in.Expect(in.Read<uint64_t>() == partition.FidOf(number * kTableSlots));
  size_t lowest = 0;
  do {
    const size_t offset = in.Read<uint32_t>();
    const auto count = in.Read<uint16_t>();
    const auto page_id = in.Read<uint64_t>();
    in.Expect(offset >= lowest && offset < kTableSlots && count > 0);
    lowest = offset + 1;
    Page& page = partition.pages_.Add(number * kTableSlots + offset);
    page.count = page.stored_count = count;
    page.stored = {page_id, 0, false};
    partition.live_values_ += count;
  } while (!in.done());
  partition.pages_.table(number)->stored = {id, 0, false};
}

bool Checkpoints::Warm() {
  const platform::Exclusive guard(warming_lock_);
  if (warmed_.column == cold_columns_.size()) {
    return false;
  }
  const Partition& partition = cold_columns_[warmed_.column]->values;
  store_.memory().RequireRoom(nullptr);
  const Partition::View view(partition);
  std::vector<const Page*> cold;
  while (cold.size() < partition.PagesPerRead()) {
    const Page* page = partition.pages_.FirstIn(warmed_.slot, kSlotEnd);
    if (page == nullptr) {
      warmed_ = {warmed_.column + 1, 0};
      break;
    }
    warmed_.slot = partition.pages_.EndOf(*page);
    if (page->resident() == nullptr && !page->cached) {
      cold.push_back(page);
    }
  }
  BringIn(partition, cold);
  return true;
}

void Checkpoints::BringIn(const Partition& partition, const std::vector<const Page*>& pages) {
  Partition::Loaded loaded = partition.Read(pages);
  for (size_t i = 0; i < pages.size(); i++) {
    Partition::Install(*pages[i], loaded[i]);
  }
}

void Checkpoints::Renew(uint64_t from, Buffer& out) {
  const platform::Exclusive guard(lock_);
  manifest_.dirty = true;
  store_.memory().RequireRoom(nullptr);
  std::vector<Page*> renewed;
  uint64_t next = 0;
  for (MappingStore::Column* column : store_.Columns()) {
    Partition& partition = column->values;
    if (next != 0 || from >= partition.FidOf(kSlotEnd)) {
      continue;
    }
    {
      const Partition::View view(partition);
      std::vector<const Page*> cold;
      uint64_t slot = from > partition.FidOf(0) ? (from - partition.FidOf(0)) / kFidStride : 0;
      for (Page* page = nullptr;
           renewed.size() < partition.PagesPerRead() && (page = partition.pages_.FirstIn(slot, kSlotEnd)) != nullptr;) {
        slot = partition.pages_.EndOf(*page);
        next = partition.FidOf(slot);
        renewed.push_back(page);
        if (page->resident() == nullptr && !page->cached) {
          cold.push_back(page);
        }
      }
      // A page that a checkpoint is to replace must not depend on its stored copy.
      BringIn(partition, cold);
      for (Page* page : renewed) {
        page->stored.dirty = partition.pages_.table(page->first / kTableSlots)->stored.dirty = true;
      }
    }
    // Outwaits the readers that are still fetching such a copy.
    const platform::Exclusive barrier(partition.lock_);
  }
  Append(out, next);
  Append(out, static_cast<uint32_t>(renewed.size()));
}

void Checkpoints::Verify(uint16_t id, uint64_t from, Buffer& out) {
  const MappingStore::Column* column = store_.Find(id);
  Require(column != nullptr && from <= kSlotEnd, sqlstate::kProtocolViolation, "invalid partition or slot");
  const Partition& partition = column->values;
  const Partition::View view(partition);
  const Page* page = partition.pages_.FirstIn(from, kSlotEnd);
  if (page == nullptr) {
    return;
  }
  Append(out, page->first);
  Append(out, partition.pages_.EndOf(*page));
  const PageValues* values = page->resident();
  Partition::Loaded borrowed;
  try {
    borrowed = values == nullptr ? partition.Read({page}) : Partition::Loaded();
  } catch (const Error& error) {
    if (error.state() != sqlstate::kDataCorrupted) {
      throw;
    }
    return AppendSized(out, [&] { out += error.what(); });
  }
  AppendSized(out, [] {});
  const size_t first = page->first % kFrameSlots;
  (values == nullptr ? *borrowed[0] : *values).Scan(first, kFrameSlots, [&](size_t index, Bytes /*value*/) {
    Append(out, static_cast<uint16_t>(index - first));
  });
}

bool Checkpoints::Begin(uint64_t height) {
  const platform::Exclusive guard(lock_);
  height_ = height;
  state_ = State::kIdle;
  columns_ = store_.Columns();
  written_ = {};
  table_end_ = 0;
  splits_ = CountSplits();
  number_++;
  bool changed = !manifest_.IsCurrent(committed());
  manifest_ = changed ? StoredCopy{0, number_, false} : manifest_;
  for (MappingStore::Column* column : columns_) {
    column->index.Purge();
    const Partition::View view(column->values);
    const PageDirectory& pages = column->values.pages_;
    for (size_t number = pages.NextTable(0); number < pages.table_count(); number = pages.NextTable(number + 1)) {
      changed = changed || !pages.table(number)->stored.IsCurrent(committed());
    }
  }
  platform::ReturnFreeMemory();
  state_ = State::kWriting;
  return changed;
}

void Checkpoints::Step(Buffer& out) {
  const platform::Exclusive guard(lock_);
  Require(state_ == State::kWriting, sqlstate::kProtocolViolation, "no checkpoint is being written");
  state_ = State::kIdle;
  AppendSized(out, [&] {
    while (written_.column < columns_.size() && out.size() < kStepBytes) {
      WriteNext(columns_[written_.column]->values, out);
    }
  });
  const bool last = written_.column == columns_.size();
  if (last) {
    WriteManifest(out);
    Require(CountSplits() == splits_, kTryAgain, "the log was replayed during the checkpoint");
    for (const uint64_t id : obsolete_) {
      Append(out, id);
    }
  }
  state_ = last ? State::kWritten : State::kWriting;
}

// A view is enough here: other readers look at none of what a checkpoint changes.
void Checkpoints::WriteNext(Partition& partition, Buffer& out) {
  const Partition::View view(partition);
  const PageDirectory& pages = partition.pages_;
  while (table_end_ == 0) {
    const size_t number = pages.NextTable(written_.slot / kTableSlots);
    if (number >= pages.table_count()) {
      written_ = {written_.column + 1, 0};
      return;
    }
    PageDirectory::Table* table = pages.table(number);
    written_.slot = number * kTableSlots;
    if (table->stored.IsCurrent(committed())) {
      written_.slot += kTableSlots;
    } else {
      table->stored = {table->stored.id, number_, false};
      table_end_ = std::clamp(view.next_slot(), written_.slot + 1, written_.slot + kTableSlots);
    }
  }
  while (Page* page = pages.FirstIn(written_.slot, table_end_)) {
    written_.slot = pages.EndOf(*page);
    if (!page->stored.IsCurrent(committed())) {
      return WritePage(partition, *page, out);
    }
  }
  const size_t number = (table_end_ - 1) / kTableSlots;
  WriteTable(partition, number, out);
  written_.slot = (number + 1) * kTableSlots;
  table_end_ = 0;
}

void Checkpoints::WritePage(Partition& partition, Page& page, Buffer& out) {
  const PageValues* values = page.resident();
  const Partition::Loaded borrowed = values == nullptr ? partition.Read({&page}) : Partition::Loaded();
  values = values == nullptr ? borrowed[0].get() : values;
  const std::optional<size_t> bound = partition.ShortBound();
  const auto encode = [&] { partition.Encode(page, *values, bound, out); };
  const uint64_t id = archive_.Seal(Archive::Kind::kPage, out, encode, bound ? Padding::kNone : Padding::kToSizeClass);
  if (page.stored.id != 0) {
    partition.pages_.table(page.first / kTableSlots)->obsolete.push_back(page.stored.id);
  }
  page.stored = {id, number_, false};
  page.stored_count = page.count;
}

void Checkpoints::WriteTable(Partition& partition, size_t number, Buffer& out) {
  const PageDirectory& pages = partition.pages_;
  PageDirectory::Table& table = *pages.table(number);
  const uint64_t first = number * kTableSlots;
  Buffer entries;
  for (uint64_t slot = first; const Page* page = pages.FirstIn(slot, first + kTableSlots); slot = pages.EndOf(*page)) {
    // The others are newer than the checkpoint.
    if (page->stored.id != 0) {
      Append(entries, static_cast<uint32_t>(page->first - first));
      Append(entries, page->stored_count);
      Append(entries, page->stored.id);
    }
  }
  if (table.stored.id != 0) {
    obsolete_.push_back(table.stored.id);
  }
  obsolete_.insert(obsolete_.end(), table.obsolete.begin(), table.obsolete.end());
  table.obsolete = std::vector<uint64_t>();
  table.stored.id = 0;
  if (!entries.empty()) {
    table.stored.id = archive_.Seal(Archive::Kind::kTable, out, [&] {
      Append(out, partition.FidOf(first));
      out += entries;
    });
  }
}

void Checkpoints::WriteManifest(Buffer& out) {
  Buffer manifest;
  Append(manifest, height_);
  for (const MappingStore::Column* column : columns_) {
    const Partition& partition = column->values;
    const Partition::View view(partition);
    Buffer tables;
    uint32_t count = 0;
    const PageDirectory& pages = partition.pages_;
    for (size_t number = pages.NextTable(0); number < pages.table_count(); number = pages.NextTable(number + 1)) {
      if (const uint64_t id = pages.table(number)->stored.id; id != 0) {
        Append(tables, static_cast<uint32_t>(number));
        Append(tables, id);
        count++;
      }
    }
    if (count != 0) {
      Append(manifest, partition.id());
      Append(manifest, static_cast<uint8_t>(partition.type()));
      Append(manifest, view.next_slot());
      Append(manifest, static_cast<uint32_t>(partition.largest()));
      Append(manifest, count);
      manifest += tables;
    }
  }
  archive_.Seal(Archive::Kind::kManifest, out, [&] { out += manifest; });
}

void Checkpoints::Commit() {
  const platform::Exclusive guard(lock_);
  Require(state_ == State::kWritten, sqlstate::kProtocolViolation, "no checkpoint has been written");
  state_ = State::kIdle;
  store_.memory().set_last_checkpoint(number_);
  obsolete_ = std::vector<uint64_t>();
  for (MappingStore::Column* column : columns_) {
    const platform::Exclusive partition_guard(column->values.lock_);
    column->values.pages_.DropEmptyTables(committed());
  }
}

uint64_t Checkpoints::CountSplits() const {
  uint64_t splits = 0;
  for (const MappingStore::Column* column : columns_) {
    const Partition::View view(column->values);
    splits += column->values.splits_;
  }
  return splits;
}

}  // namespace fedb
