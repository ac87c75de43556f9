#include "enclave/collection.h"

namespace fedb {
namespace {

constexpr uint64_t kGroupSlots = 64;
constexpr size_t kListBytes = size_t{64} << 10;

// Gives null if it has never been opened, and so has no values.
MappingStore::Column* ColumnOf(MappingStore& store, int64_t id) {
  Require(id >= 1 && id <= kMaxPartition, sqlstate::kProtocolViolation, "invalid partition");
  return store.Find(static_cast<uint16_t>(id));
}

}  // namespace

void ListPartitions(MappingStore& store, Buffer& out) {
  for (const auto* column : store.Columns()) {
    const Partition::View view(column->values);
    Append(out, column->values.id());
    Append(out, view.next_slot());
    Append(out, view.live_values());
  }
}

void ListSlots(MappingStore& store, int64_t partition, uint64_t from, Buffer& out) {
  const auto* column = ColumnOf(store, partition);
  if (column == nullptr) {
    return;
  }
  const Partition& values = column->values;
  const uint64_t end = Partition::View(values).next_slot();
  uint64_t first = 0;
  uint64_t bits = 0;
  const auto finish_group = [&] {
    if (bits != 0) {
      Append(out, first);
      Append(out, bits);
    }
    bits = 0;
  };
  // Each page takes the lock anew, so that Puts are not held up.
  while (from < end && out.size() < kListBytes) {
    from = Partition::View(values).ListPage(from, end, [&](uint64_t slot) {
      if (slot - first >= kGroupSlots) {
        finish_group();
        first = slot - slot % kGroupSlots;
      }
      bits |= uint64_t{1} << (slot - first);
    });
  }
  // A page of long values can end inside a group, and the caller goes on after the last group that it was given.
  if (from >= end) {
    finish_group();
  }
}

void FreeSlots(MappingStore& store, int64_t partition, Bytes groups) {
  auto* column = ColumnOf(store, partition);
  for (Reader in(groups); column != nullptr && !in.done();) {
    const auto first = in.Read<uint64_t>();
    in.Expect(first <= kSlotEnd - kGroupSlots);
    Partition::Editor editor(column->values);
    for (auto bits = in.Read<uint64_t>(); bits != 0; bits &= bits - 1) {
      editor.Delete(first + __builtin_ctzll(bits));
    }
  }
}

}  // namespace fedb
