// The platform inside an SGX enclave: the SDK's trusted libraries, and the Intel IPP Cryptography that they contain.

#include "base/platform.h"

#include <ipp/ippcp.h>
#include <sgx_tcrypto.h>
#include <sgx_thread.h>
#include <sgx_trts.h>
#include <sgx_utils.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <cstring>

namespace fedb::platform {
namespace {

void Check(bool succeeded) { Require(succeeded, sqlstate::kInternal, "a cryptographic operation failed"); }

const uint8_t* In(Bytes bytes) { return reinterpret_cast<const uint8_t*>(bytes.empty() ? "" : bytes.data()); }

uint8_t* Out(char* bytes) { return reinterpret_cast<uint8_t*>(bytes); }

int Length(size_t size) {
  Require(size <= INT_MAX, sqlstate::kLimitExceeded, "a sealed message cannot exceed 2 GB");
  return static_cast<int>(size);
}

Key Mac(Bytes key, Bytes message) {
  Key mac;
  Check(sgx_hmac_sha256_msg(In(message), Length(message.size()), In(key), Length(key.size()), Out(mac.data()),
                            Key::kSize) == SGX_SUCCESS);
  return mac;
}

// Memory for one of IPP's contexts, which hold key schedules.
class Secret {
 public:
  explicit Secret(IppStatus (*measure)(int*)) {
    Check(measure(&size_) == ippStsNoErr);
    bytes_.resize(size_);
  }
  Secret(const Secret&) = delete;
  Secret& operator=(const Secret&) = delete;
  ~Secret() { Wipe(bytes_.data(), bytes_.size()); }

  int size() const { return size_; }

  template <typename State>
  State* As() {
    return reinterpret_cast<State*>(bytes_.data());
  }

 private:
  int size_ = 0;
  Buffer bytes_;
};

// The SDK offers no X25519, so this platform agrees on keys over P-256.
std::unique_ptr<void, sgx_status_t (*)(void*)> OpenCurve() {
  sgx_ecc_state_handle_t curve = nullptr;
  Check(sgx_ecc256_open_context(&curve) == SGX_SUCCESS);
  return {curve, sgx_ecc256_close_context};
}

// The SDK's numbers are little-endian, and the channel's big-endian.
void Flip(sgx_ec256_public_t& point) {
  std::reverse(std::begin(point.gx), std::end(point.gx));
  std::reverse(std::begin(point.gy), std::end(point.gy));
}

template <typename T>
Bytes BytesOf(const T& object) {
  return {reinterpret_cast<const char*>(&object), sizeof(T)};
}

}  // namespace

void Random(char* out, size_t size) { Check(size == 0 || sgx_read_rand(Out(out), size) == SGX_SUCCESS); }

void Wipe(void* memory, size_t size) { memset_s(memory, size, 0, size); }

// The heap is fixed.
void ReturnFreeMemory() {}

bool EqualInConstantTime(Bytes a, Bytes b) {
  return a.size() == b.size() && consttime_memequal(a.data(), b.data(), a.size()) == 1;
}

KeyPair KeyPair::Generate() {
  KeyPair pair;
  sgx_ec256_public_t point;
  Check(sgx_ecc256_create_key_pair(reinterpret_cast<sgx_ec256_private_t*>(pair.private_key_.data()), &point,
                                   OpenCurve().get()) == SGX_SUCCESS);
  Flip(point);
  pair.public_key_ = BytesOf(point);
  return pair;
}

KeyPair KeyPair::Identity(const Key& /*offered*/) { return Generate(); }

Key KeyPair::Agree(Bytes their_key) const {
  Require(their_key.size() == sizeof(sgx_ec256_public_t), sqlstate::kConnectionRejected,
          "the server runs in SGX, so it is not enrolled; give the driver a policy with the property attestation");
  auto point = LoadNative<sgx_ec256_public_t>(their_key.data());
  Flip(point);
  const auto curve = OpenCurve();
  int valid = 0;
  Require(sgx_ecc256_check_point(&point, curve.get(), &valid) == SGX_SUCCESS && valid == 1,
          sqlstate::kProtocolViolation, "the handshake has an invalid public key");
  Key secret;
  Check(sgx_ecc256_compute_shared_dhkey(reinterpret_cast<const sgx_ec256_private_t*>(private_key_.bytes().data()),
                                        &point, reinterpret_cast<sgx_ec256_dh_shared_t*>(secret.data()),
                                        curve.get()) == SGX_SUCCESS);
  std::reverse(secret.data(), secret.data() + Key::kSize);
  return secret;
}

Buffer KeyPair::Report(Bytes nonce, Bytes target) const {
  Require(nonce.size() == Key::kSize && target.size() == sizeof(sgx_target_info_t), sqlstate::kProtocolViolation,
          "a report needs a nonce and a target");
  const auto data = LoadNative<sgx_report_data_t>(Buffer(View(Sha256(public_key_))).append(nonce).data());
  const auto quoting_enclave = LoadNative<sgx_target_info_t>(target.data());
  sgx_report_t report{};
  Check(sgx_create_report(&quoting_enclave, &data, &report) == SGX_SUCCESS);
  return Buffer(BytesOf(report));
}

std::array<char, 32> Sha256(Bytes message) {
  std::array<char, 32> digest{};
  Check(sgx_sha256_msg(In(message), Length(message.size()), reinterpret_cast<sgx_sha256_hash_t*>(&digest)) ==
        SGX_SUCCESS);
  return digest;
}

// RFC 5869, which the SDK lacks.
void Hkdf(Bytes secret, Bytes salt, Bytes info, char* out, size_t size) {
  const Key zeros;
  const Key extracted = Mac(salt.empty() ? zeros.bytes() : salt, secret);
  Buffer input = Buffer(zeros.bytes()).append(info).append(1, '\0');
  for (size_t done = 0; done < size; done += Key::kSize) {
    input.back()++;
    const Key block = Mac(extracted.bytes(), Bytes(input).substr(done == 0 ? Key::kSize : 0));
    CopyBytes(input.data(), block.bytes());
    CopyBytes(out + done, block.bytes().substr(0, size - done));
  }
  Wipe(input.data(), input.size());
}

struct Hmac::Context {
  Key key;
};

Hmac::Hmac(const Key& key) : context_(std::make_unique<Context>(Context{key})) {}

Hmac::~Hmac() = default;

std::array<char, 32> Hmac::Sign(Bytes message) {
  return LoadNative<std::array<char, 32>>(Mac(context_->key.bytes(), message).data());
}

struct Aead::Context {
  Secret memory{ippsAES_GCMGetSize};

  IppsAES_GCMState* Start(const Nonce& nonce) {
    auto* state = memory.As<IppsAES_GCMState>();
    Check(ippsAES_GCMStart(In(View(nonce)), Length(nonce.size()), nullptr, 0, state) == ippStsNoErr);
    return state;
  }
};

Aead::Aead(const Key& key) : context_(std::make_unique<Context>()) {
  Secret& memory = context_->memory;
  Check(ippsAES_GCMInit(In(key.bytes()), Key::kSize, memory.As<IppsAES_GCMState>(), memory.size()) == ippStsNoErr);
}

Aead::~Aead() = default;

void Aead::Seal(const Nonce& nonce, char* text, size_t size) {
  IppsAES_GCMState* state = context_->Start(nonce);
  Check(ippsAES_GCMEncrypt(Out(text), Out(text), Length(size), state) == ippStsNoErr &&
        ippsAES_GCMGetTag(Out(text + size), kTagSize, state) == ippStsNoErr);
}

bool Aead::Open(const Nonce& nonce, Bytes sealed, Buffer& text) {
  text.clear();
  if (sealed.size() < kTagSize) {
    return false;
  }
  text.resize(sealed.size() - kTagSize);
  IppsAES_GCMState* state = context_->Start(nonce);
  std::array<char, kTagSize> tag{};
  Check(ippsAES_GCMDecrypt(In(sealed), Out(text.data()), Length(text.size()), state) == ippStsNoErr &&
        ippsAES_GCMGetTag(Out(tag.data()), kTagSize, state) == ippStsNoErr);
  if (!EqualInConstantTime(View(tag), sealed.substr(text.size()))) {
    text.clear();
    return false;
  }
  return true;
}

// The SDK's lock lets readers starve a writer, so new readers queue at a gate behind any writer that waits.
struct Lock::Context {
  sgx_thread_rwlock_t lock = SGX_THREAD_LOCK_INITIALIZER;
  sgx_thread_mutex_t gate = SGX_THREAD_MUTEX_INITIALIZER;
  std::atomic<bool> writer_waits{false};
};

Lock::Lock() : context_(std::make_unique<Context>()) {}

Lock::~Lock() = default;

void Lock::AcquireShared() {
  if (context_->writer_waits) {
    sgx_thread_mutex_lock(&context_->gate);
    sgx_thread_mutex_unlock(&context_->gate);
  }
  Require(sgx_thread_rwlock_rdlock(&context_->lock) == 0, sqlstate::kInternal, "cannot take a lock");
}

void Lock::AcquireExclusive() {
  sgx_thread_mutex_lock(&context_->gate);
  context_->writer_waits = true;
  const int status = sgx_thread_rwlock_wrlock(&context_->lock);
  context_->writer_waits = false;
  sgx_thread_mutex_unlock(&context_->gate);
  Require(status == 0, sqlstate::kInternal, "cannot take a lock");
}

bool Lock::TryAcquireExclusive() { return sgx_thread_rwlock_trywrlock(&context_->lock) == 0; }

void Lock::Release() { sgx_thread_rwlock_unlock(&context_->lock); }

}  // namespace fedb::platform
