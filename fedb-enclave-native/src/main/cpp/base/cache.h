#pragma once

#include <atomic>
#include <functional>
#include <utility>
#include <vector>

#include "base/platform.h"

namespace fedb {

// Temporary blocks that the host keeps, sealed under a key that never leaves this object. No number is given to two
// blocks, so the host cannot pass off one for another, nor an old copy for a new. It sees each block's size class.
// Thread-safe.
class Cache {
 public:
  // Erased when dropped.
  class Block {
   public:
    Block() = default;
    Block(Block&& other) noexcept : host_(other.host_), id_(std::exchange(other.id_, 0)) {}

    Block& operator=(Block other) noexcept {
      std::swap(host_, other.host_);
      std::swap(id_, other.id_);
      return *this;
    }

    ~Block() {
      if (id_ != 0) {
        host_->EraseCached(id_);
      }
    }

    explicit operator bool() const { return id_ != 0; }
    uint64_t id() const { return id_; }

   private:
    friend class Cache;

    Block(platform::Host& host, uint64_t id) : host_(&host), id_(id) {}

    platform::Host* host_ = nullptr;
    uint64_t id_ = 0;
  };

  // Without a host, every write fails.
  explicit Cache(platform::Host* host);

  Block Write(Bytes payload);
  Buffer Read(const Block& block) const;

  // With one call to the host. append(i, out) appends a block's payload.
  std::vector<Block> WriteAll(size_t count, const std::function<void(size_t, Buffer&)>& append);

  // With one call to the host. The payload that visit(i, payload) gets is valid during that call.
  void ReadAll(const std::vector<uint64_t>& ids, const std::function<void(size_t, Bytes)>& visit) const;

 private:
  platform::Host* const host_;
  platform::Key key_;
  std::atomic<uint64_t> last_id_{0};
};

}  // namespace fedb
