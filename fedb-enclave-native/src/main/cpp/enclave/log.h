#pragma once

#include <atomic>
#include <map>

#include "base/sealing.h"
#include "store/mapping_store.h"

// The write-ahead log, whose records the host stores. docs/formats.md has the layout.
namespace fedb {

// The keys that one start of the enclave logs under. Thread-safe.
class Log {
 public:
  explicit Log(const DataKeys& data_keys) : keys_(data_keys, "log", "log record") {}

  // What this start's records begin with.
  Bytes salt() const { return keys_.salt(); }

  // Records are numbered on from all that earlier starts are known to have written, so the number, or height, only
  // grows unless the database goes back in time.
  uint64_t height() const { return records_; }
  uint64_t inherited_height() const { return inherited_; }
  void Inherit(uint64_t height);

  // Puts the values of records back, each of which follows its length. Gives how many are not authentic. It passes over
  // this start's own and those that it has had before, whose values may have been deleted since.
  [[nodiscard]] uint32_t Recover(Bytes records, MappingStore& store);

 private:
  friend class Journal;

  const SaltedKeys keys_;
  std::atomic<uint64_t> records_{0};
  std::atomic<uint64_t> inherited_{0};

  platform::Lock recovery_lock_;
  std::map<Buffer, std::map<uint64_t, uint64_t>, std::less<>> replayed_;  // By salt, a bit for each counter.
};

// One session's Puts, from when they are made until their transaction's outcome is known. Not thread-safe.
class Journal {
 public:
  struct Mark {
    size_t runs;
    size_t bytes;
  };

  explicit Journal(Log& log) : log_(log), sealer_(log.keys_) {}
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  // Stores the values that are not NULL, and replaces each with its FID. Gives one above the last slot, or 0.
  uint64_t Put(Partition& partition, Datum* values, size_t count);

  Mark mark() const { return {unflushed_.size(), unflushed_bytes_}; }

  // Deletes the values Put since the mark, which no flush has come after.
  void RollBack(const Mark& mark);

  // Appends a ticket and a record of the Puts since the last flush, unless there were none.
  void Flush(Buffer& out);

  // Appends one record that repeats the unsettled ones from this ticket on, about a megabyte at a time, after the last
  // ticket that it covers. Appends nothing if there are none.
  void Reseal(uint64_t first_ticket, Buffer& out);

  void Settle(uint64_t first_ticket, uint64_t last_ticket, bool aborted);

 private:
  // Consecutive slots.
  struct Run {
    Partition* partition;
    uint64_t first;
    size_t count;
  };

  static void Delete(const Run& run);
  static void AppendRun(const Run& run, Buffer& out);

  Log& log_;
  SaltedKeys::Sealer sealer_;
  std::vector<Run> unflushed_;
  size_t unflushed_bytes_ = 0;
  std::map<uint64_t, std::vector<Run>> unsettled_;
  uint64_t tickets_ = 0;
};

}  // namespace fedb
