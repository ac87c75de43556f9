#pragma once

#include <cstdint>

namespace fedb {

// What fedb_ask can want of a platform::Host: each of its methods, and its end.
enum class Ask : int32_t { kReadStored, kWriteCached, kReadCached, kEraseCached, kDrop };

}  // namespace fedb
