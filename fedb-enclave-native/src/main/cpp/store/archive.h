#pragma once

#include <functional>

#include "base/sealing.h"

namespace fedb {

// The sealed blocks that checkpoints leave in the schema fedb. docs/formats.md has the layouts.
//
// A block is named by its envelope's counter. Each start counts on from a random number, so no two blocks share a
// name, even where a restore has forked the database's history, and whoever has the name can tell the block.
class Archive {
 public:
  enum class Kind : uint8_t { kManifest = 'M', kTable = 'T', kPage = 'P' };

  Archive(const DataKeys& data_keys, platform::Host* host);

  // Appends a new block's id, length and bytes, and gives the id. Not thread-safe, unlike the rest.
  uint64_t Seal(Kind kind, Buffer& out, const std::function<void()>& append_payload,
                Padding padding = Padding::kToSizeClass);

  // Calls visit(i, payload) for each, after one call to the host.
  void ReadAll(Kind kind, const std::vector<uint64_t>& ids, const std::function<void(size_t, Bytes)>& visit) const;

  Buffer OpenManifest(Bytes sealed) const;

 private:
  platform::Host* const host_;
  const SaltedKeys keys_;
  SaltedKeys::Sealer sealer_;
  uint64_t last_id_ = 0;
};

}  // namespace fedb
