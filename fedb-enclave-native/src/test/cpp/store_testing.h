#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "software/cache_file.h"
#include "store/checkpoints.h"
#include "testing.h"

namespace fedb {

using Model = std::map<uint64_t, Buffer>;

inline uint64_t PutOne(Partition& partition, Bytes value) {
  return Partition::Editor(partition).Put(1, [&] { return value; });
}

inline void RestoreOne(Partition& partition, uint64_t slot, Bytes value) {
  Partition::Editor(partition).Restore(slot, 1, [&] { return value; });
}

inline Buffer GetOne(const Partition& partition, uint64_t slot) {
  Buffer found;
  Partition::View(partition).Get(
      1, [&](size_t /*i*/) { return partition.FidOf(slot); }, [&](size_t /*i*/, Bytes value) { found = value; });
  return found;
}

inline Model Contents(const Partition& partition) {
  Model contents;
  const Partition::View view(partition);
  for (uint64_t from = 0; from < view.next_slot();) {
    from = view.ScanPage(from, view.next_slot(), [&](uint64_t slot, Bytes value) { contents[slot] = value; });
  }
  return contents;
}

inline Buffer Framed(Bytes bytes) {
  Buffer framed;
  AppendSized(framed, [&] { framed += bytes; });
  return framed;
}

// What the schema fedb has of a checkpoint.
struct Stored {
  // Does the server's part of a checkpoint's step, and tells whether it was the last.
  bool Apply(Bytes step) {
    Reader in(step);
    for (Reader added(in.Sized()); !added.done(); inserted++) {
      const auto id = added.Read<uint64_t>();
      EXPECT_TRUE(blocks.emplace(id, added.Sized()).second);
    }
    if (in.done()) {
      return false;
    }
    in.Read<uint64_t>();
    manifest = in.Sized();
    while (!in.done()) {
      blocks.erase(in.Read<uint64_t>());
    }
    return true;
  }

  Model blocks;
  Buffer manifest;
  size_t inserted = 0;
};

// A real cache file, and a map for fedb.page.
class TestHost : public CacheFile {
 public:
  explicit TestHost(Stored stored = {}, const std::string& directory = testing::TempDir())
      : CacheFile(directory), stored_(std::move(stored)) {}

  Buffer ReadStored(const std::vector<uint64_t>& ids) override {
    const std::lock_guard guard(mutex_);
    stored_reads += ids.size();
    Buffer blocks;
    for (const uint64_t id : ids) {
      blocks += Framed(stored_.blocks.count(id) == 0 ? "" : stored_.blocks[id]);
    }
    return blocks;
  }

  Buffer ReadCached(const std::vector<uint64_t>& ids) override {
    cache_calls++;
    cache_reads += ids.size();
    return CacheFile::ReadCached(ids);
  }

  Stored stored() {
    const std::lock_guard guard(mutex_);
    return stored_;
  }

  void Commit(Stored stored) {
    const std::lock_guard guard(mutex_);
    stored_ = std::move(stored);
  }

  std::atomic<size_t> stored_reads{0};
  std::atomic<size_t> cache_calls{0};
  std::atomic<size_t> cache_reads{0};

 private:
  std::mutex mutex_;
  Stored stored_;
};

// One start of a store, with the server's part in checkpoints.
struct Started {
  explicit Started(const Stored& stored = {}, size_t memory = MemoryPool::kUnlimited,
                   const std::string& directory = testing::TempDir(), const DataKeys& keys = ZeroKeys())
      : host(std::make_shared<TestHost>(stored, directory)), store(0, memory, host), checkpoints(keys, store) {
    if (!stored.manifest.empty()) {
      checkpoints.Load(stored.manifest);
    }
  }

  Partition& values(int id = 1, Type type = Type::kBytea) { return store.Open(id, type).values; }

  // Applies a step, and tells whether it was the last.
  bool Step(Stored& stored) {
    Buffer out;
    checkpoints.Step(out);
    const size_t before = stored.inserted;
    const bool last = stored.Apply(out);
    written += stored.inserted - before;
    return last;
  }

  // What the database would hold if the checkpoint committed.
  Stored Write() {
    Stored stored = host->stored();
    written = 0;
    checkpoints.Begin();
    while (!Step(stored)) {
    }
    return stored;
  }

  Stored Checkpoint() {
    host->Commit(Write());
    checkpoints.Commit();
    return host->stored();
  }

  const std::shared_ptr<TestHost> host;
  MappingStore store;
  Checkpoints checkpoints;
  size_t written = 0;  // Blocks, by the last checkpoint.
};

// A value that its slot determines.
inline Buffer ValueOf(uint64_t slot, size_t size = 40) {
  Buffer value = std::to_string(slot * 7919 % 1'000'003);
  value.resize(size + slot % 5, static_cast<char>('a' + slot % 26));
  return value;
}

// Gives the first slot. Only one thread may write to the partition.
inline uint64_t PutMany(Partition& partition, size_t count, size_t size = 40) {
  uint64_t slot = Partition::View(partition).next_slot();
  Buffer value;
  return Partition::Editor(partition).Put(count, [&] { return Bytes(value = ValueOf(slot++, size)); });
}

}  // namespace fedb
