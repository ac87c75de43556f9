#pragma once

#include <map>
#include <memory>

#include "base/platform.h"

namespace fedb {

// Numbers that stand for objects outside the boundary, and are never used twice. A call in flight shares its object,
// so removing one is safe at any time. Thread-safe.
template <typename T>
class Handles {
 public:
  // One for each type. It is never destroyed, because other threads may still call in while the process exits.
  static Handles& Global() {
    static auto* const handles = new Handles();
    return *handles;
  }

  uint64_t Add(std::shared_ptr<T> object) {
    const platform::Exclusive guard(lock_);
    objects_.emplace(++last_, std::move(object));
    return last_;
  }

  std::shared_ptr<T> Get(uint64_t handle) {
    const platform::Shared guard(lock_);
    const auto found = objects_.find(handle);
    Require(found != objects_.end(), sqlstate::kConnectionFailure, "the enclave or its session has been closed");
    return found->second;
  }

  // Gives null if it is already gone.
  std::shared_ptr<T> Remove(uint64_t handle) {
    const platform::Exclusive guard(lock_);
    auto node = objects_.extract(handle);
    return node ? std::move(node.mapped()) : nullptr;
  }

  template <typename Test>
  void RemoveIf(Test test) {
    const platform::Exclusive guard(lock_);
    for (auto at = objects_.begin(); at != objects_.end();) {
      at = test(*at->second) ? objects_.erase(at) : std::next(at);
    }
  }

 private:
  platform::Lock lock_;
  std::map<uint64_t, std::shared_ptr<T>> objects_;
  uint64_t last_ = 0;
};

}  // namespace fedb
