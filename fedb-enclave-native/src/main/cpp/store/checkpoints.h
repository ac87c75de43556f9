#pragma once

#include "store/mapping_store.h"

namespace fedb {

// Writes the store's changes as sealed blocks, and reads them back at the next start. A manifest names the blocks of
// the page tables, and those name the pages. docs/storage.md has the protocol. Thread-safe.
//
// A checkpoint runs beside writers. It has every value that was in the store when it began and is there still, and
// perhaps newer ones.
class Checkpoints {
 public:
  Checkpoints(const DataKeys& data_keys, MappingStore& store);

  // Takes over what an earlier start left, before anything is Put or restored. It reads the tables, but no page.
  // Gives the height that the checkpoint began with.
  uint64_t Load(Bytes sealed_manifest);

  // Reads some of the pages that are only stored, and tells whether more may be left. After a failure it goes on with
  // the next ones.
  bool Warm();

  // Has the next checkpoint seal the manifest again, and some of the pages from this FID on. Appends the FID to go on
  // from, or 0 after the last, and the number of those pages.
  void Renew(uint64_t from, Buffer& out);

  // Reads the partition's first page from this slot on, if there is one, without keeping it. Appends its first slot and
  // its end, why it is damaged or else nothing, and the distance of each of its values from the first slot.
  void Verify(uint16_t id, uint64_t from, Buffer& out);

  // Abandons any that has not committed. Tells whether there is anything to write. The height is the log's.
  bool Begin(uint64_t height = 0);

  // Appends what io.fedb.enclave.CheckpointStep reads. After a failure only Begin is possible.
  void Step(Buffer& out);

  // For when the transaction with all the steps is known to have committed.
  void Commit();

 private:
  enum class State : uint8_t { kIdle, kWriting, kWritten };

  struct Position {
    size_t column = 0;
    uint64_t slot = 0;
  };

  void LoadTables(Partition& partition, Reader& in);
  static void BringIn(const Partition& partition, const std::vector<const Page*>& pages);
  static void LoadTable(Partition& partition, size_t number, uint64_t id, Bytes payload);

  // Each writes a block at most, and moves the position on.
  void WriteNext(Partition& partition, Buffer& out);
  void WritePage(Partition& partition, Page& page, Buffer& out);
  void WriteTable(Partition& partition, size_t number, Buffer& out);

  void WriteManifest(Buffer& out);
  uint64_t CountSplits() const;
  uint32_t committed() const { return store_.memory().last_checkpoint(); }

  MappingStore& store_;
  platform::Lock lock_;
  Archive archive_;
  bool loaded_ = false;

  platform::Lock warming_lock_;
  std::vector<MappingStore::Column*> cold_columns_;
  Position warmed_;

  State state_ = State::kIdle;
  uint32_t number_ = 0;
  uint64_t height_ = 0;
  StoredCopy manifest_{0, 0, false};  // Dirty only after Renew.
  std::vector<MappingStore::Column*> columns_;
  Position written_;
  uint64_t table_end_ = 0;  // Where the pages to write end in the table that the position is in, or 0 between tables.
  uint64_t splits_ = 0;
  std::vector<uint64_t> obsolete_;  // Blocks that no later manifest needs, and that may still exist.
};

}  // namespace fedb
