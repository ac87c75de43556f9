#pragma once

#include <sgx_lfence.h>
#include <sgx_trts.h>

#include <cstring>

#include "base/bytes.h"

// Copies to and from addresses that the host has named, which must lie wholly outside the enclave.
namespace fedb::outside {

inline bool Holds(const char* memory, size_t size) {
  const bool outside = memory != nullptr && sgx_is_outside_enclave(memory, size) == 1;
  sgx_lfence();
  return outside;
}

// A plain copy to unaligned host memory can expose stale data (INTEL-SA-00615).
[[nodiscard]] inline bool Write(char* room, Bytes bytes) {
  return Holds(room, bytes.size()) && memcpy_verw(room, bytes.data(), bytes.size()) == room;
}

inline Buffer Read(const char* memory, size_t size) {
  Require(Holds(memory, size), sqlstate::kIoError, "the host gave an answer that is not in its own memory");
  return {memory, size};
}

}  // namespace fedb::outside
