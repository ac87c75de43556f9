#pragma once

#include "enclave/log.h"
#include "store/checkpoints.h"

namespace fedb {

// What the sessions of one start share. Thread-safe.
class Enclave {
 public:
  struct Unlocked {
    Unlocked(const platform::Key& data_key, MappingStore& store)
        : log(data_key), checkpoints(data_key, store), tag_key(DeriveKey(data_key, "tag")) {}

    Log log;
    Checkpoints checkpoints;
    const platform::Key tag_key;
  };

  Enclave(const platform::Key& identity, const platform::Key& key_check, uint64_t slot_floor, size_t memory,
          std::shared_ptr<platform::Host> host)
      : identity_(platform::KeyPair::Identity(identity)),
        key_check_(key_check),
        store_(slot_floor, memory, std::move(host)) {}

  const platform::KeyPair& identity() const { return identity_; }
  MappingStore& store() { return store_; }

  // Fails unless this is the data key. The result lives as long as the enclave.
  Unlocked& Unlock(const platform::Key& data_key) {
    Require(platform::EqualInConstantTime(DeriveKey(data_key, "check").bytes(), key_check_.bytes()),
            sqlstate::kInvalidAuthorization, "the key file does not belong to this database");
    const platform::Exclusive guard(lock_);
    return unlocked_ ? *unlocked_ : unlocked_.emplace(data_key, store_);
  }

  Unlocked& unlocked() {
    const platform::Shared guard(lock_);
    Require(unlocked_.has_value(), sqlstate::kInvalidAuthorization, "no driver has unlocked the enclave yet");
    return *unlocked_;
  }

 private:
  const platform::KeyPair identity_;
  const platform::Key key_check_;
  MappingStore store_;
  platform::Lock lock_;
  std::optional<Unlocked> unlocked_;
};

}  // namespace fedb
