#include "software/cache_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace fedb {

CacheFile::~CacheFile() {
  if (file_ >= 0) {
    close(file_);
  }
}

void CacheFile::WriteCached(Bytes blocks) {
  for (Reader in(blocks); !in.done();) {
    const auto id = in.Read<uint64_t>();
    const Bytes block = in.Sized();
    Write(Allocate(id, block.size()).offset, block);
  }
}

Buffer CacheFile::ReadCached(const std::vector<uint64_t>& ids) {
  std::vector<Extent> extents;
  size_t total = 0;
  for (const uint64_t id : ids) {
    total += sizeof(uint32_t) + extents.emplace_back(Find(id)).size;
  }
  Buffer blocks(total, '\0');
  char* at = blocks.data();
  for (Extent extent : extents) {
    Store(at, static_cast<uint32_t>(extent.size));
    at += sizeof(uint32_t);
    while (extent.size > 0) {
      const ssize_t count = pread(file_, at, extent.size, static_cast<off_t>(extent.offset));
      if (count > 0) {
        at += count;
        extent = {extent.offset + count, extent.size - count};
      } else if (count == 0 || errno != EINTR) {
        FailWith(count == 0 ? EIO : errno);
      }
    }
  }
  return blocks;
}

void CacheFile::EraseCached(uint64_t id) noexcept {
  try {
    const Extent extent = Find(id);
    if (extent.size == 0) {
      return;
    }
    if (fallocate(file_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(extent.offset),
                  static_cast<off_t>(extent.size)) != 0) {
      Write(extent.offset, Buffer(extent.size, '\0'));
    }
    const platform::Exclusive guard(lock_);
    extents_.erase(id);
    free_[extent.size].push_back(extent.offset);
  } catch (...) {
    // The space is lost until the process ends, and only the enclave could read what it holds.
    return;
  }
}

CacheFile::Extent CacheFile::Allocate(uint64_t id, size_t size) {
  const platform::Exclusive guard(lock_);
  if (file_ < 0) {
    Create();
  }
  std::vector<uint64_t>& free = free_[size];
  if (free.empty()) {
    free.push_back(end_);
    end_ += size;
  }
  const Extent extent = extents_[id] = {free.back(), size};
  free.pop_back();
  return extent;
}

CacheFile::Extent CacheFile::Find(uint64_t id) {
  const platform::Shared guard(lock_);
  const auto found = extents_.find(id);
  return found == extents_.end() ? Extent() : found->second;
}

void CacheFile::Create() {
  file_ = open(directory_.c_str(), O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file_ < 0) {
    // Not every file system has files without names.
    std::string name = directory_ + "/fedb-cache-XXXXXX";
    file_ = mkostemp(name.data(), O_CLOEXEC);
    if (file_ < 0) {
      FailWith(errno);
    }
    unlink(name.c_str());
  }
}

void CacheFile::Write(uint64_t offset, Bytes bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = pwrite(file_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count >= 0) {
      offset += count;
      bytes.remove_prefix(count);
    } else if (errno != EINTR) {
      FailWith(errno);
    }
  }
}

void CacheFile::FailWith(int error) const {
  Fail(error == ENOSPC || error == EDQUOT ? sqlstate::kDiskFull : sqlstate::kIoError,
       "the FEDB server cannot use its cacheDirectory " + directory_ + ": " + std::generic_category().message(error));
}

}  // namespace fedb
