// The platform of software mode: OpenSSL and POSIX threads.

#include "base/platform.h"

#include <malloc.h>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>
#include <pthread.h>
#include <sched.h>

#include <climits>

namespace fedb::platform {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void Check(bool succeeded) { Require(succeeded, sqlstate::kInternal, "a cryptographic operation failed"); }

template <typename T>
Owned<T> Own(T* object, void (*free)(T*)) {
  Check(object != nullptr);
  return {object, free};
}

const unsigned char* In(Bytes bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }

unsigned char* Out(char* bytes) { return reinterpret_cast<unsigned char*>(bytes); }

int Length(size_t size) {
  Require(size <= INT_MAX, sqlstate::kLimitExceeded, "a sealed message cannot exceed 2 GB");
  return static_cast<int>(size);
}

Owned<EVP_PKEY> PrivateKey(const Key& key) {
  return Own(EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, In(key.bytes()), Key::kSize), EVP_PKEY_free);
}

// A lock that has waiters is handed to one of them, who is asleep. Each thread that comes meanwhile must sleep too, so
// with more threads than processors a queue, once begun, lasts. Letting the holder run first keeps most from beginning.
template <typename Try, typename Wait>
void AcquirePatiently(pthread_rwlock_t& lock, Try try_lock, Wait wait) {
  constexpr int kYields = 8;
  for (int left = kYields; left > 0; left--) {
    if (try_lock(&lock) == 0) {
      return;
    }
    sched_yield();
  }
  Require(wait(&lock) == 0, sqlstate::kInternal, "cannot take a lock");
}

}  // namespace

void Random(char* out, size_t size) { Check(RAND_priv_bytes(Out(out), Length(size)) == 1); }

void Wipe(void* memory, size_t size) { OPENSSL_cleanse(memory, size); }

bool EqualInConstantTime(Bytes a, Bytes b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

void ReturnFreeMemory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

KeyPair KeyPair::Generate() {
  Key key;
  Random(key.data(), Key::kSize);
  return Identity(key);
}

KeyPair KeyPair::Identity(const Key& offered) {
  KeyPair pair;
  pair.private_key_ = offered;
  size_t size = Key::kSize;
  pair.public_key_.resize(size);
  Check(EVP_PKEY_get_raw_public_key(PrivateKey(offered).get(), Out(pair.public_key_.data()), &size) == 1);
  return pair;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
Buffer KeyPair::Report(Bytes /*nonce*/, Bytes /*target*/) const {
  Fail(sqlstate::kConnectionRejected, "attestation failed: the server runs in software mode, and gives no quote");
}

Key KeyPair::Agree(Bytes their_key) const {
  Require(their_key.size() == Key::kSize, sqlstate::kConnectionRejected,
          "attestation failed: the server does not run in SGX");
  const auto ours = PrivateKey(private_key_);
  const auto theirs =
      Own(EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, In(their_key), Key::kSize), EVP_PKEY_free);
  const auto context = Own(EVP_PKEY_CTX_new(ours.get(), nullptr), EVP_PKEY_CTX_free);
  Key secret;
  size_t size = Key::kSize;
  Require(EVP_PKEY_derive_init(context.get()) == 1 && EVP_PKEY_derive_set_peer(context.get(), theirs.get()) == 1 &&
              EVP_PKEY_derive(context.get(), Out(secret.data()), &size) == 1,
          sqlstate::kProtocolViolation, "the handshake has an invalid public key");
  return secret;
}

std::array<char, 32> Sha256(Bytes message) {
  std::array<char, 32> digest{};
  Check(EVP_Digest(message.data(), message.size(), Out(digest.data()), nullptr, EVP_sha256(), nullptr) == 1);
  return digest;
}

void Hkdf(Bytes secret, Bytes salt, Bytes info, char* out, size_t size) {
  const auto context = Own(EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY_CTX* kdf = context.get();
  Check(EVP_PKEY_derive_init(kdf) == 1 && EVP_PKEY_CTX_set_hkdf_md(kdf, EVP_sha256()) == 1 &&
        EVP_PKEY_CTX_set1_hkdf_key(kdf, In(secret), Length(secret.size())) == 1 &&
        (salt.empty() || EVP_PKEY_CTX_set1_hkdf_salt(kdf, In(salt), Length(salt.size())) == 1) &&
        EVP_PKEY_CTX_add1_hkdf_info(kdf, In(info), Length(info.size())) == 1 &&
        EVP_PKEY_derive(kdf, Out(out), &size) == 1);
}

struct Hmac::Context {
  Owned<EVP_MAC> algorithm = Own(EVP_MAC_fetch(nullptr, "HMAC", nullptr), EVP_MAC_free);
  Owned<EVP_MAC_CTX> mac = Own(EVP_MAC_CTX_new(algorithm.get()), EVP_MAC_CTX_free);
  Key key;
};

Hmac::Hmac(const Key& key) : context_(std::make_unique<Context>()) {
  context_->key = key;
  std::string digest = "SHA256";
  const std::array parameters{OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
                              OSSL_PARAM_construct_end()};
  Check(EVP_MAC_init(context_->mac.get(), In(key.bytes()), Key::kSize, parameters.data()) == 1);
}

Hmac::~Hmac() = default;

std::array<char, 32> Hmac::Sign(Bytes message) {
  EVP_MAC_CTX* mac = context_->mac.get();
  std::array<char, 32> signature{};
  size_t size = 0;
  // Early releases of OpenSSL 3.0 restart a MAC only when given its key again.
  Check(EVP_MAC_init(mac, In(context_->key.bytes()), Key::kSize, nullptr) == 1 &&
        EVP_MAC_update(mac, In(message), message.size()) == 1 &&
        EVP_MAC_final(mac, Out(signature.data()), &size, signature.size()) == 1);
  return signature;
}

struct Aead::Context {
  Owned<EVP_CIPHER_CTX> cipher = Own(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
};

Aead::Aead(const Key& key) : context_(std::make_unique<Context>()) {
  Check(EVP_EncryptInit_ex(context_->cipher.get(), EVP_aes_256_gcm(), nullptr, In(key.bytes()), nullptr) == 1);
}

Aead::~Aead() = default;

void Aead::Seal(const Nonce& nonce, char* text, size_t size) {
  EVP_CIPHER_CTX* cipher = context_->cipher.get();
  int written = 0;
  Check(EVP_EncryptInit_ex(cipher, nullptr, nullptr, nullptr, In(View(nonce))) == 1 &&
        EVP_EncryptUpdate(cipher, Out(text), &written, Out(text), Length(size)) == 1 &&
        EVP_EncryptFinal_ex(cipher, Out(text + size), &written) == 1 &&
        EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_GET_TAG, kTagSize, text + size) == 1);
}

bool Aead::Open(const Nonce& nonce, Bytes sealed, Buffer& text) {
  text.clear();
  if (sealed.size() < kTagSize) {
    return false;
  }
  const size_t size = sealed.size() - kTagSize;
  auto tag = LoadNative<std::array<char, kTagSize>>(sealed.data() + size);
  text.resize(size);
  EVP_CIPHER_CTX* cipher = context_->cipher.get();
  int written = 0;
  Check(EVP_DecryptInit_ex(cipher, nullptr, nullptr, nullptr, In(View(nonce))) == 1 &&
        EVP_DecryptUpdate(cipher, Out(text.data()), &written, In(sealed), Length(size)) == 1 &&
        EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_SET_TAG, kTagSize, tag.data()) == 1);
  if (EVP_DecryptFinal_ex(cipher, Out(text.data() + size), &written) != 1) {
    text.clear();
    return false;
  }
  return true;
}

struct Lock::Context {
  pthread_rwlock_t lock{};
};

Lock::Lock() : context_(std::make_unique<Context>()) {
  pthread_rwlockattr_t attributes;
  pthread_rwlockattr_init(&attributes);
  pthread_rwlockattr_setkind_np(&attributes, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
  const int status = pthread_rwlock_init(&context_->lock, &attributes);
  pthread_rwlockattr_destroy(&attributes);
  Require(status == 0, sqlstate::kInternal, "cannot create a lock");
}

Lock::~Lock() { pthread_rwlock_destroy(&context_->lock); }

void Lock::AcquireShared() { AcquirePatiently(context_->lock, pthread_rwlock_tryrdlock, pthread_rwlock_rdlock); }

void Lock::AcquireExclusive() { AcquirePatiently(context_->lock, pthread_rwlock_trywrlock, pthread_rwlock_wrlock); }

bool Lock::TryAcquireExclusive() { return pthread_rwlock_trywrlock(&context_->lock) == 0; }

void Lock::Release() { pthread_rwlock_unlock(&context_->lock); }

}  // namespace fedb::platform
