// The untrusted half of fedb.edl: Cross, as a call into the enclave.

#include <jni.h>
#include <sgx_urts.h>
#include <sgx_uswitchless.h>

#include <condition_variable>
#include <mutex>
#include <sstream>

#include "fedb_u.h"
#include "jni/errors.h"
#include "sgx/host/quoting.h"

namespace fedb {
namespace {

constexpr size_t kFirstRoom = 4096;

// The SDK fails a call that finds no thread slot free, so callers wait here for one.
class Slots {
 public:
  void Add(int count) {
    const std::lock_guard guard(mutex_);
    free_ += count;
    freed_.notify_one();
  }

  void Take() {
    std::unique_lock guard(mutex_);
    freed_.wait(guard, [&] { return free_ > 0; });
    free_--;
  }

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  int free_ = 0;
};

// Set once, before any call, and never destroyed: other threads may still call in while the process exits.
struct Loaded {
  sgx_enclave_id_t enclave = 0;
  bool switchless = false;
  Slots slots;
  // An interrupt must get in while long requests hold all the others.
  Slots interrupt_slot;
};

Loaded& TheEnclave() {
  static auto* const loaded = new Loaded();
  return *loaded;
}

void Check(sgx_status_t status, const char* doing) {
  if (status != SGX_SUCCESS) {
    std::ostringstream message;
    message << "SGX failed to " << doing << ", with the status 0x" << std::hex << status;
    Fail(sqlstate::kSystemError, message.str());
  }
}

void Load(const char* file, int workers) {
  Require(workers >= 0 && workers <= FEDB_SGX_THREADS / 2, sqlstate::kSystemError,
          "switchless workers may take at most half of the enclave's thread slots");
  Loaded& loaded = TheEnclave();
  sgx_uswitchless_config_t switchless = SGX_USWITCHLESS_CONFIG_INITIALIZER;
  switchless.num_uworkers = 0;
  switchless.num_tworkers = workers;
  std::array<const void*, MAX_EX_FEATURES_COUNT> features{};
  features[SGX_CREATE_ENCLAVE_EX_SWITCHLESS_BIT_IDX] = workers > 0 ? &switchless : nullptr;
  Check(sgx_create_enclave_ex(file, FEDB_SGX_DEBUG, nullptr, nullptr, &loaded.enclave, nullptr,
                              workers > 0 ? SGX_CREATE_ENCLAVE_EX_SWITCHLESS : 0, features.data()),
        "load the enclave");
  loaded.switchless = workers > 0;
  loaded.slots.Add(FEDB_SGX_THREADS - workers - 1);
  loaded.interrupt_slot.Add(1);
}

std::optional<Failure> Enter(const Call& call, Buffer& out) {
  Loaded& loaded = TheEnclave();
  Slots& slots = call.command == Command::kInterrupt ? loaded.interrupt_slot : loaded.slots;
  // The enclave owns this from now on, and ends it with Ask::kDrop.
  const auto host = reinterpret_cast<uint64_t>(call.host ? new std::shared_ptr(call.host) : nullptr);
  const fedb_call header{static_cast<int32_t>(call.command), call.flag ? 1 : 0, call.target, call.a, call.b, host};
  // Room for a batch of rows saves a crossing to ask for it.
  out.resize(kFirstRoom + 2 * call.input.size());
  int64_t size = 0;
  slots.Take();
  const sgx_status_t status = (loaded.switchless ? fedb_cross_switchless : fedb_cross)(
      loaded.enclave, &size, header, call.input.data(), call.input.size(), out.data(), out.size(),
      reinterpret_cast<uint64_t>(&out));
  slots.Add(1);
  if (status == SGX_ERROR_OUT_OF_MEMORY) {
    throw std::bad_alloc();
  }
  Check(status, "call the enclave");
  const auto failure = size < 0 ? std::optional(LoadNative<Failure>(out.data())) : std::nullopt;
  out.resize(failure ? 0 : size);
  return failure;
}

}  // namespace

std::optional<Failure> Cross(const Call& call, Buffer& out) noexcept {
  try {
    if (call.command != Command::kQuote) {
      return Enter(call, out);
    }
    const std::lock_guard guard(quoting::Mutex());
    const Buffer input = Buffer(call.input) + quoting::Target();
    const auto failure = Enter({call.command, call.target, 0, 0, false, input}, out);
    out = failure ? "" : quoting::Quote(out);
    return failure;
  } catch (...) {
    out.clear();
    return Failure::Current();
  }
}

extern "C" JNIEXPORT void JNICALL Java_io_fedb_enclave_NativeLibrary_loadEnclave(JNIEnv* env, jclass /*type*/,
                                                                                 jstring file, jint workers) {
  jni::Guarded(env, [&] {
    Buffer path(env->GetStringUTFLength(file) + 1, '\0');
    env->GetStringUTFRegion(file, 0, env->GetStringLength(file), path.data());
    Load(path.c_str(), workers);
  });
}

}  // namespace fedb
