#pragma once

#include "base/bytes.h"

// Single characters of UTF-8.
namespace fedb::text {

inline bool IsContinuation(char byte) { return (byte & 0xC0) == 0x80; }

inline size_t CharacterSize(char lead) {
  const auto byte = static_cast<uint8_t>(lead);
  return byte < 0x80 ? 1 : 2 + static_cast<size_t>(byte >= 0xE0) + static_cast<size_t>(byte >= 0xF0);
}

inline size_t EncodedSize(char32_t c) {
  return 1 + static_cast<size_t>(c >= 0x80) + static_cast<size_t>(c >= 0x800) + static_cast<size_t>(c >= 0x10000);
}

// Takes one character of two or more bytes.
inline char32_t CodePoint(Bytes character) {
  char32_t c = character[0] & (0x7F >> character.size());
  for (const char byte : character.substr(1)) {
    c = (c << 6) | (byte & 0x3F);
  }
  return c;
}

inline char* WriteCodePoint(char32_t c, char* out) {
  const size_t size = EncodedSize(c);
  for (size_t i = size - 1; i > 0; i--, c >>= 6) {
    out[i] = static_cast<char>(0x80 | (c & 0x3F));
  }
  out[0] = static_cast<char>(size == 1 ? c : (0xF00 >> size) | c);
  return out + size;
}

}  // namespace fedb::text
