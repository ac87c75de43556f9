#pragma once

#include <mutex>

#include "base/bytes.h"

// Turns the enclave's reports into quotes. A simulated processor can sign nothing, so its quote is the bare report.
namespace fedb::quoting {

// Held from Target to Quote, since the quoting enclave may be reloaded by another caller.
std::mutex& Mutex();

// The sgx_target_info_t of Intel's quoting enclave.
Buffer Target();

Buffer Quote(Bytes report);

}  // namespace fedb::quoting
