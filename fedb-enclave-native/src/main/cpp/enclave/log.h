#pragma once

#include <atomic>
#include <map>

#include "enclave/sealing.h"
#include "store/mapping_store.h"

// The write-ahead log, whose records the host stores. docs/formats.md has the layout.
namespace fedb {

// The keys that one start of the enclave logs under. Thread-safe.
class Log {
 public:
  explicit Log(const platform::Key& data_key);

  // Puts a record's values back, or gives false if it is not authentic.
  [[nodiscard]] bool Recover(Bytes record, MappingStore& store);

 private:
  friend class Journal;

  static constexpr size_t kSaltSize = 16;

  platform::Key SubkeyOf(Bytes salt) const { return DeriveKey(key_, "log record", salt); }

  const platform::Key key_;
  std::array<char, kSaltSize> salt_{};
  std::atomic<uint64_t> records_{0};

  // Records come mostly in stretches from one start, so recovery keeps the last subkey.
  platform::Lock recovery_lock_;
  Buffer recovery_salt_;
  std::optional<platform::Aead> recovery_aead_;
};

// One session's Puts, from when they are made until their transaction's outcome is known. Not thread-safe.
class Journal {
 public:
  struct Mark {
    size_t runs;
    size_t bytes;
  };

  explicit Journal(Log& log) : log_(log), aead_(log.SubkeyOf(View(log.salt_))) {}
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
  platform::Aead aead_;
  std::vector<Run> unflushed_;
  size_t unflushed_bytes_ = 0;
  std::map<uint64_t, std::vector<Run>> unsettled_;
  uint64_t tickets_ = 0;
};

}  // namespace fedb
