#pragma once

#include "enclave/log.h"
#include "store/checkpoints.h"

namespace fedb {

// What the sessions of one start share. Thread-safe.
class Enclave {
 public:
  struct Unlocked {
    Unlocked(const DataKeys& keys, MappingStore& store) : log(keys), checkpoints(keys, store) {}

    Log log;
    Checkpoints checkpoints;
  };

  Enclave(const platform::Key& identity, const platform::Key& key_check, uint64_t slot_floor, size_t memory,
          std::shared_ptr<platform::Host> host)
      : identity_(platform::KeyPair::Identity(identity)),
        key_check_(key_check),
        store_(slot_floor, memory, std::move(host)) {}

  const platform::KeyPair& identity() const { return identity_; }
  MappingStore& store() { return store_; }

  const DataKeys& keys() const { return keys_; }

  // As DataKeys::Admit. The host's check value only keeps out keys that the database lacks.
  size_t Unlock(const std::vector<platform::Key>& offered) {
    const platform::Exclusive guard(lock_);
    const size_t number = keys_.Admit(offered, IsExpected(offered.back()));
    if (!unlocked_) {
      unlocked_.emplace(keys_, store_);
    }
    return number;
  }

  // Takes the check value of the database's newest data key, and tells whether that is the one that seals.
  bool Expect(const platform::Key& key_check) {
    const platform::Exclusive guard(lock_);
    key_check_ = key_check;
    return unlocked_ && IsExpected(keys_.All().at(0));
  }

  // The result lives as long as the enclave.
  Unlocked& unlocked() {
    const platform::Shared guard(lock_);
    Require(unlocked_.has_value(), sqlstate::kInvalidAuthorization, "no driver has unlocked the enclave yet");
    return *unlocked_;
  }

 private:
  bool IsExpected(const platform::Key& data_key) const {
    return platform::EqualInConstantTime(DeriveKey(data_key, "check").bytes(), key_check_.bytes());
  }

  const platform::KeyPair identity_;
  platform::Key key_check_;
  DataKeys keys_;
  MappingStore store_;
  platform::Lock lock_;
  std::optional<Unlocked> unlocked_;
};

}  // namespace fedb
