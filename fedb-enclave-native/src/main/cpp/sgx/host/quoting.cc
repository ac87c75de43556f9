#include "sgx/host/quoting.h"

#include <dlfcn.h>
#include <sgx_report.h>

namespace fedb::quoting {
namespace {

// Calls Intel's DCAP quote library, which only the machine that runs the enclave needs.
template <typename... Arguments>
void Dcap(const char* name, Arguments... arguments) {
  static void* const library = dlopen("libsgx_dcap_ql.so.1", RTLD_NOW);
  void* function = library != nullptr ? dlsym(library, name) : nullptr;
  Require(function != nullptr, sqlstate::kConnectionRejected, "attestation needs libsgx-dcap-ql on the server");
  const uint32_t status = reinterpret_cast<uint32_t (*)(Arguments...)>(function)(arguments...);
  if (status != 0) {
    Fail(sqlstate::kConnectionRejected, Buffer(name) + " failed on the server, with status " + std::to_string(status));
  }
}

}  // namespace

std::mutex& Mutex() {
  static std::mutex mutex;
  return mutex;
}

Buffer Target() {
  sgx_target_info_t target{};
  if (FEDB_SGX_HARDWARE) {
    Dcap("sgx_qe_get_target_info", &target);
  }
  return {reinterpret_cast<const char*>(&target), sizeof(target)};
}

Buffer Quote(Bytes report) {
  if (!FEDB_SGX_HARDWARE) {
    return Buffer(report.substr(0, sizeof(sgx_report_body_t)));
  }
  const auto signed_for_quoting = LoadNative<sgx_report_t>(report.data());
  uint32_t size = 0;
  Dcap("sgx_qe_get_quote_size", &size);
  Buffer quote(size, '\0');
  Dcap("sgx_qe_get_quote", &signed_for_quoting, size, quote.data());
  return quote;
}

}  // namespace fedb::quoting
