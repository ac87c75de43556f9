#pragma once

#include <gtest/gtest.h>

#include <random>

#include "base/bytes.h"
#include "base/data_keys.h"

namespace fedb {

// One data key, of zeros.
inline const DataKeys& ZeroKeys() {
  static const DataKeys keys{platform::Key()};
  return keys;
}

// The SQLSTATE that the action fails with, or "ok".
template <typename Action>
std::string StateOf(Action action) {
  try {
    action();
    return "ok";
  } catch (const Error& error) {
    return std::string(error.state());
  }
}

// Tests replay exactly.
inline std::mt19937_64 SeededRandom() { return std::mt19937_64(1); }

// Changes, drops or repeats a few bytes.
inline Buffer Damaged(Buffer bytes, std::mt19937_64& random) {
  for (uint64_t edits = 1 + random() % 2; edits > 0 && !bytes.empty(); edits--) {
    const size_t at = random() % bytes.size();
    switch (random() % 8) {
      case 0:
        bytes.erase(at, 1 + random() % 8);
        break;
      case 1:
        bytes.insert(at, bytes.substr(random() % bytes.size(), 6));
        break;
      case 2:
        bytes[at] = static_cast<char>(random());
        break;
      default:
        bytes[at] = static_cast<char>(random() % 31);
    }
  }
  return bytes;
}

}  // namespace fedb
