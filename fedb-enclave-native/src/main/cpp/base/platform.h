#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/bytes.h"

// All that the trusted core needs from its surroundings. Each mode links one implementation.
namespace fedb::platform {

void Random(char* out, size_t size);
void Wipe(void* memory, size_t size);
bool EqualInConstantTime(Bytes a, Bytes b);

// Gives the memory that has been freed back to the system, where that is possible. It may take milliseconds.
void ReturnFreeMemory();

// 32 bytes that are wiped when dropped.
class Key {
 public:
  static constexpr size_t kSize = 32;

  Key() = default;
  explicit Key(Bytes bytes) {
    Require(bytes.size() == kSize, sqlstate::kProtocolViolation, "a key has 32 bytes");
    CopyBytes(data(), bytes);
  }
  Key(const Key&) = default;
  Key& operator=(const Key&) = default;
  ~Key() { Wipe(data(), kSize); }

  char* data() { return bytes_.data(); }
  Bytes bytes() const { return View(bytes_); }

 private:
  std::array<char, kSize> bytes_{};
};

// A key for Diffie-Hellman, on the platform's curve.
class KeyPair {
 public:
  static KeyPair Generate();

  // An enclave's identity. Where the host is not trusted this is a new key, and not the one that it offers.
  static KeyPair Identity(const Key& offered);

  Bytes public_key() const { return public_key_; }

  // Fails on a key that is not a sound point of the curve.
  Key Agree(Bytes their_key) const;

  // Has the processor vouch, to the target enclave, that this key is held here and has seen the nonce.
  Buffer Report(Bytes nonce, Bytes target) const;

 private:
  Key private_key_;
  Buffer public_key_;
};

std::array<char, 32> Sha256(Bytes message);

// HKDF with SHA-256.
void Hkdf(Bytes secret, Bytes salt, Bytes info, char* out, size_t size);

// HMAC-SHA-256 under one key. Not thread-safe.
class Hmac {
 public:
  explicit Hmac(const Key& key);
  ~Hmac();

  std::array<char, 32> Sign(Bytes message);

 private:
  struct Context;
  std::unique_ptr<Context> context_;
};

// AES-256-GCM under one key, whose schedule is computed once. Not thread-safe.
class Aead {
 public:
  static constexpr size_t kTagSize = 16;
  using Nonce = std::array<char, 12>;

  explicit Aead(const Key& key);
  ~Aead();

  // Encrypts `size` bytes in place and writes the tag after them.
  void Seal(const Nonce& nonce, char* text, size_t size);

  // Gives false, and no text, unless the ciphertext and its tag are authentic.
  [[nodiscard]] bool Open(const Nonce& nonce, Bytes sealed, Buffer& text);

 private:
  struct Context;
  std::unique_ptr<Context> context_;
};

// A readers-writer lock that is not reentrant and does not starve writers.
class Lock {
 public:
  Lock();
  ~Lock();

  void AcquireShared();
  void AcquireExclusive();
  [[nodiscard]] bool TryAcquireExclusive();  // The caller may hold the lock already, and then gets false.
  void Release();

 private:
  struct Context;
  std::unique_ptr<Context> context_;
};

struct AlreadyHeld {};

template <void (Lock::*Acquire)()>
class Guard {
 public:
  explicit Guard(Lock& lock) : lock_(lock) { (lock_.*Acquire)(); }
  Guard(Lock& lock, AlreadyHeld /*tag*/) : lock_(lock) {}
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard() { lock_.Release(); }

 private:
  Lock& lock_;
};

using Shared = Guard<&Lock::AcquireShared>;
using Exclusive = Guard<&Lock::AcquireExclusive>;

// The ways out of the enclave. Only sealed blocks take them, and nothing that comes back is trusted. Thread-safe.
class Host {
 public:
  virtual ~Host() = default;

  // Rows of fedb.page, each after its length (4). One that is missing is empty.
  virtual Buffer ReadStored(const std::vector<uint64_t>& ids) = 0;

  // Each block follows its id (8) and its length (4).
  virtual void WriteCached(Bytes blocks) = 0;

  // As ReadStored.
  virtual Buffer ReadCached(const std::vector<uint64_t>& ids) = 0;

  virtual void EraseCached(uint64_t id) noexcept = 0;
};

}  // namespace fedb::platform
