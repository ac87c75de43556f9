#pragma once

#include "value/utf8.h"

namespace fedb::collation {

// Removes the first character of valid UTF-8. Gives 0, which text cannot hold, at the end.
inline char32_t TakeCharacter(Bytes& text) {
  if (text.empty()) {
    return 0;
  }
  const size_t size = text::CharacterSize(text[0]);
  const char32_t c = size == 1 ? static_cast<uint8_t>(text[0]) : text::CodePoint({text.data(), size});
  text.remove_prefix(size);
  return c;
}

inline char* Write(Bytes bytes, char* out) {
  // These are a few bytes, for which a loop beats a call.
  for (const char byte : bytes) {
    *out++ = byte;
  }
  return out;
}

}  // namespace fedb::collation
