#pragma once

#include <vector>

#include "base/arena.h"

// Operations on UTF-8 that Validate has accepted.
namespace fedb::text {

// Refuses what PostgreSQL does: malformed UTF-8, surrogates and NUL.
void Validate(Bytes text);

size_t Length(Bytes text);

inline Bytes TrimPadding(Bytes text) { return text.substr(0, text.find_last_not_of(' ') + 1); }

// The first so many characters.
Bytes Prefix(Bytes text, size_t characters);

// The LIKE pattern that means the same with a backslash as its escape.
Buffer WithBackslashes(Bytes pattern, Bytes escape);

class LikePattern {
 public:
  // An empty escape means none.
  LikePattern(Bytes pattern, Bytes escape);

  bool Matches(Bytes text) const;

  // What every match starts with.
  Buffer FixedPrefix() const;

 private:
  // A token is a byte to match, or one of these.
  static constexpr int16_t kAnyCharacter = -1;
  static constexpr int16_t kAnyText = -2;
  static constexpr int16_t kDanglingEscape = -3;
  static constexpr int16_t kEnd = -4;

  bool SkipWildcards(Bytes text, size_t& at, size_t& token) const;

  std::vector<int16_t> tokens_;
};

}  // namespace fedb::text
