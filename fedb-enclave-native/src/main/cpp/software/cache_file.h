#pragma once

#include <map>
#include <unordered_map>

#include "base/platform.h"

namespace fedb {

// The host's side of the cache, which is not trusted. It is a file without a name, so nothing of it outlives the
// process, and the kernel keeps as much of it in memory as it has room for. Thread-safe.
class CacheFile : public platform::Host {
 public:
  // The file is made when it is first needed.
  explicit CacheFile(std::string directory) : directory_(std::move(directory)) {}
  ~CacheFile() override;

  void WriteCached(Bytes blocks) override;
  Buffer ReadCached(const std::vector<uint64_t>& ids) override;
  void EraseCached(uint64_t id) noexcept override;

 private:
  struct Extent {
    uint64_t offset = 0;
    size_t size = 0;
  };

  Extent Allocate(uint64_t id, size_t size);
  Extent Find(uint64_t id);
  void Create();
  void Write(uint64_t offset, Bytes bytes) const;
  [[noreturn]] void FailWith(int error) const;

  const std::string directory_;
  platform::Lock lock_;
  int file_ = -1;
  uint64_t end_ = 0;
  std::unordered_map<uint64_t, Extent> extents_;
  std::map<size_t, std::vector<uint64_t>> free_;  // By size, of which sealing leaves few.
};

}  // namespace fedb
