#pragma once

#include "enclave/log.h"

namespace fedb {

// What the sessions of one start share. Thread-safe.
class Enclave {
 public:
  struct Unlocked {
    explicit Unlocked(const platform::Key& data_key) : log(data_key), tag_key(DeriveKey(data_key, "tag")) {}

    Log log;
    const platform::Key tag_key;
  };

  Enclave(const platform::Key& identity, const platform::Key& key_check, uint64_t slot_floor, size_t request_memory)
      : identity_(identity), key_check_(key_check), request_memory_(request_memory), store_(slot_floor) {}

  const platform::Key& identity() const { return identity_; }
  size_t request_memory() const { return request_memory_; }
  MappingStore& store() { return store_; }

  // Fails unless this is the data key. The result lives as long as the enclave.
  Unlocked& Unlock(const platform::Key& data_key) {
    Require(platform::EqualInConstantTime(DeriveKey(data_key, "check").bytes(), key_check_.bytes()),
            sqlstate::kInvalidAuthorization, "the key file does not belong to this database");
    const platform::Exclusive guard(lock_);
    return unlocked_ ? *unlocked_ : unlocked_.emplace(data_key);
  }

  [[nodiscard]] bool Recover(Bytes record) { return log().Recover(record, store_); }

 private:
  Log& log() {
    const platform::Shared guard(lock_);
    Require(unlocked_.has_value(), sqlstate::kInvalidAuthorization, "no driver has unlocked the enclave yet");
    return unlocked_->log;
  }

  const platform::Key identity_;
  const platform::Key key_check_;
  const size_t request_memory_;
  MappingStore store_;
  platform::Lock lock_;
  std::optional<Unlocked> unlocked_;
};

}  // namespace fedb
