#include "enclave/log.h"

#include "value/codec.h"

namespace fedb {
namespace {

constexpr uint8_t kLogVersion = 1;
constexpr size_t kRunHeaderSize = 15;

// With its padding, a record still fits a bytea.
constexpr size_t kMaxRecordBytes = size_t{896} << 20;

void RestoreRun(Reader& in, MappingStore& store, Arena& arena) {
  const auto id = in.Read<uint16_t>();
  const Type type = TypeOf(in.Read<uint8_t>());
  const auto slot = in.Read<uint64_t>();
  const size_t count = in.Count();
  const size_t width = WidthOf(type);
  MappingStore::Column* known = store.Find(id);
  Partition& partition = (known != nullptr && known->values.type() == type ? *known : store.Open(id, type)).values;
  Buffer scratch;
  Partition::Editor(partition).Restore(slot, count, [&] {
    const size_t size = width != 0 ? width : in.Read<uint32_t>();
    const Bytes binary(in.Take(width != 0 ? width : std::max(size, kMinSealedSize)).data(), size);
    // An enclave checked these values before it sealed them, and only numerics are stored in another form.
    if (type != Type::kNumeric) {
      return binary;
    }
    arena.Reset();
    return ToStored(type, DecodeValue(type, binary, arena), scratch);
  });
}

void Raise(std::atomic<uint64_t>& number, uint64_t least) {
  for (uint64_t old = number; old < least && !number.compare_exchange_weak(old, least);) {
  }
}

}  // namespace

void Log::Inherit(uint64_t height) {
  Raise(records_, height);
  Raise(inherited_, height);
}

uint32_t Log::Recover(Bytes records, MappingStore& store) {
  const platform::Exclusive guard(recovery_lock_);
  SaltedKeys::Opener opener(keys_);
  Budget budget{SIZE_MAX};
  Arena arena(budget);
  uint32_t rejected = 0;
  for (Reader batch(records); !batch.done();) {
    const auto record = opener.Open(batch.Sized());
    if (!record) {
      rejected++;
      continue;
    }
    // Believed only once it is authentic: otherwise anyone who can append to the log could stop recovery for good.
    Require(record->envelope.label == kLogVersion, sqlstate::kNotSupported,
            "the log has a record of a format version that this FEDB does not know");
    auto start = replayed_.find(record->salt);
    start = start != replayed_.end() ? start : replayed_.try_emplace(Buffer(record->salt)).first;
    uint64_t& replayed = start->second[record->envelope.counter / 64];
    const uint64_t bit = uint64_t{1} << (record->envelope.counter % 64);
    if ((replayed & bit) == 0 && record->salt != salt()) {
      for (Reader in(record->payload, sqlstate::kDataCorrupted); !in.done();) {
        RestoreRun(in, store, arena);
      }
      replayed |= bit;
      Inherit(record->envelope.counter);
    }
  }
  return rejected;
}

uint64_t Journal::Put(Partition& partition, Datum* values, size_t count) {
  const auto present = [](const Datum& value) { return !value.null; };
  const size_t stored_count = std::count_if(values, values + count, present);
  if (stored_count == 0) {
    return 0;
  }
  // The run is listed first, so that nothing can fail once the values are in the store.
  Run& run = unflushed_.emplace_back(Run{&partition, 0, 0});
  unflushed_bytes_ += kRunHeaderSize;
  Buffer scratch;
  Datum* next = values;
  run.first = Partition::Editor(partition).Put(stored_count, [&] {
    next = std::find_if(next, values + count, present);
    const Bytes stored = ToStored(partition.type(), *next++, scratch);
    unflushed_bytes_ += WidthOf(partition.type()) != 0 ? stored.size() : 4 + std::max(stored.size(), kMinSealedSize);
    Require(unflushed_bytes_ <= kMaxRecordBytes, sqlstate::kLimitExceeded,
            "one statement or batch cannot write more than 896 MB of confidential values");
    return stored;
  });
  for (Datum* value = values; value < values + count; value++) {
    if (present(*value)) {
      *value = Datum::Integer(static_cast<int64_t>(partition.FidOf(run.first + run.count++)));
    }
  }
  return run.first + run.count;
}

void Journal::RollBack(const Mark& mark) {
  for (; unflushed_.size() > mark.runs; unflushed_.pop_back()) {
    Delete(unflushed_.back());
  }
  unflushed_bytes_ = mark.bytes;
}

void Journal::Flush(Buffer& out) {
  if (unflushed_.empty()) {
    return;
  }
  // A batch of rows alternates between its columns. Sorted, each column's values join into few runs.
  std::sort(unflushed_.begin(), unflushed_.end(),
            [](const Run& a, const Run& b) { return a.partition->FidOf(a.first) < b.partition->FidOf(b.first); });
  std::vector<Run> runs;
  for (const Run& run : unflushed_) {
    if (!runs.empty() && runs.back().partition == run.partition && runs.back().first + runs.back().count == run.first) {
      runs.back().count += run.count;
    } else {
      runs.push_back(run);
    }
  }
  Append(out, tickets_ + 1);
  sealer_.Seal(kLogVersion, ++log_.records_, out, [&] {
    for (const Run& run : runs) {
      AppendRun(run, out);
    }
  });
  unsettled_.emplace(tickets_ + 1, std::move(runs));
  tickets_++;
  unflushed_.clear();
  unflushed_bytes_ = 0;
}

void Journal::Reseal(uint64_t first_ticket, Buffer& out) {
  constexpr size_t kEnoughBytes = 1 << 20;
  auto record = unsettled_.lower_bound(first_ticket);
  if (record == unsettled_.end()) {
    return;
  }
  const size_t start = out.size();
  Append(out, record->first);
  sealer_.Seal(kLogVersion, ++log_.records_, out, [&] {
    for (; record != unsettled_.end() && out.size() - start < kEnoughBytes; ++record) {
      Store(&out[start], record->first);
      for (const Run& run : record->second) {
        AppendRun(run, out);
      }
    }
  });
}

void Journal::AppendRun(const Run& run, Buffer& out) {
  const Type type = run.partition->type();
  Append(out, run.partition->id());
  Append(out, static_cast<uint8_t>(type));
  Append(out, run.first);
  Append(out, static_cast<uint32_t>(run.count));
  size_t appended = 0;
  const auto append = [&](uint64_t /*slot*/, Bytes stored) {
    if (WidthOf(type) != 0) {
      out += stored;
    } else {
      const size_t shortest_end = out.size() + 4 + kMinSealedSize;
      AppendField(type, FromStored(type, stored), out);
      out.resize(std::max(out.size(), shortest_end));
    }
    appended++;
  };
  const Partition::View view(*run.partition);
  for (uint64_t from = run.first; from < run.first + run.count;) {
    from = view.ScanPage(from, run.first + run.count, append);
  }
  Require(appended == run.count, sqlstate::kDataCorrupted, "a value was deleted before it was logged");
}

void Journal::Settle(uint64_t first_ticket, uint64_t last_ticket, bool aborted) {
  auto record = unsettled_.lower_bound(first_ticket);
  for (; record != unsettled_.end() && record->first <= last_ticket; record = unsettled_.erase(record)) {
    if (aborted) {
      std::for_each(record->second.begin(), record->second.end(), Delete);
    }
  }
}

void Journal::Delete(const Run& run) {
  Partition::Editor(*run.partition).DeleteRange(run.first, run.first + run.count);
}

}  // namespace fedb
