#pragma once

#include <algorithm>
#include <atomic>
#include <map>
#include <vector>

#include "base/platform.h"

namespace fedb {

// The data keys that are not retired, numbered as they came. The newest seals, and any of them opens. Thread-safe.
class DataKeys {
 public:
  DataKeys() = default;
  explicit DataKeys(const platform::Key& only) { Admit({only}, true); }

  // Takes a driver's keys, oldest first, and gives the number of its newest. Only a driver that has the newest here can
  // add keys or retire those before its own, so the holder of an old key cannot get at what a later one seals.
  size_t Admit(const std::vector<platform::Key>& offered, bool may_add) {
    const platform::Exclusive guard(lock_);
    if (Find(offered.back()) == keys_.end()) {
      const auto is_newest = [&](const platform::Key& key) { return Equal(key, keys_.rbegin()->second); };
      auto next = keys_.empty() ? offered.begin() : std::find_if(offered.begin(), offered.end(), is_newest);
      Require(may_add && next != offered.end(), sqlstate::kInvalidAuthorization,
              "the key file does not belong to this database, or its data key is retired");
      for (next += keys_.empty() ? 0 : 1; next != offered.end(); ++next) {
        keys_.emplace(newest_ + 1, *next);
        newest_++;
      }
    }
    const size_t number = Find(offered.back())->first;
    if (const auto first = Find(offered.front()); number == newest_ && first != keys_.end()) {
      oldest_ = keys_.erase(keys_.begin(), first)->first;
    }
    return number;
  }

  size_t newest() const { return newest_; }
  bool IsRetired(size_t number) const { return number < oldest_; }

  // The newest comes first.
  std::vector<platform::Key> All() const {
    const platform::Shared guard(lock_);
    std::vector<platform::Key> all;
    for (auto key = keys_.rbegin(); key != keys_.rend(); ++key) {
      all.push_back(key->second);
    }
    return all;
  }

 private:
  using Keys = std::map<size_t, platform::Key>;

  static bool Equal(const platform::Key& a, const platform::Key& b) {
    return platform::EqualInConstantTime(a.bytes(), b.bytes());
  }

  Keys::iterator Find(const platform::Key& key) {
    return std::find_if(keys_.begin(), keys_.end(), [&](const auto& known) { return Equal(known.second, key); });
  }

  mutable platform::Lock lock_;
  Keys keys_;
  std::atomic<size_t> oldest_{0};
  std::atomic<size_t> newest_{0};
};

}  // namespace fedb
