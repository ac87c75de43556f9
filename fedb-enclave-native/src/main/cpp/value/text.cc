#include "value/text.h"

namespace fedb::text {
namespace {

struct CasePair {
  char32_t from;
  char32_t to;
};

#include "case_tables.inc"

bool IsContinuation(char byte) { return (byte & 0xC0) == 0x80; }

size_t CharacterSize(char lead) {
  const auto byte = static_cast<uint8_t>(lead);
  return byte < 0x80 ? 1 : 2 + static_cast<size_t>(byte >= 0xE0) + static_cast<size_t>(byte >= 0xF0);
}

size_t EncodedSize(char32_t c) {
  return 1 + static_cast<size_t>(c >= 0x80) + static_cast<size_t>(c >= 0x800) + static_cast<size_t>(c >= 0x10000);
}

// Takes one character of two or more bytes.
char32_t CodePoint(Bytes character) {
  char32_t c = character[0] & (0x7F >> character.size());
  for (const char byte : character.substr(1)) {
    c = (c << 6) | (byte & 0x3F);
  }
  return c;
}

char* WriteCodePoint(char32_t c, char* out) {
  const size_t size = EncodedSize(c);
  for (size_t i = size - 1; i > 0; i--, c >>= 6) {
    out[i] = static_cast<char>(0x80 | (c & 0x3F));
  }
  out[0] = static_cast<char>(size == 1 ? c : (0xF00 >> size) | c);
  return out + size;
}

template <size_t N>
char32_t MapCase(const std::array<CasePair, N>& table, char32_t c) {
  const auto* pair =
      std::lower_bound(table.begin(), table.end(), c, [](const CasePair& a, char32_t b) { return a.from < b; });
  return pair != table.end() && pair->from == c ? pair->to : c;
}

bool IsValidCharacter(Bytes character) {
  const auto lead = static_cast<uint8_t>(character[0]);
  if (lead < 0xC2 || lead > 0xF4 || !std::all_of(character.begin() + 1, character.end(), IsContinuation)) {
    return false;
  }
  const char32_t c = CodePoint(character);
  return EncodedSize(c) == CharacterSize(character[0]) && c <= 0x10FFFF && (c < 0xD800 || c > 0xDFFF);
}

}  // namespace

void Validate(Bytes text) {
  for (size_t at = 0; at < text.size();) {
    if (static_cast<int8_t>(text[at]) > 0) {
      at++;
      continue;
    }
    const size_t size = CharacterSize(text[at]);
    Require(size <= text.size() - at && IsValidCharacter(text.substr(at, size)), sqlstate::kInvalidEncoding,
            "invalid byte sequence for encoding \"UTF8\"");
    at += size;
  }
}

size_t Length(Bytes text) { return text.size() - std::count_if(text.begin(), text.end(), IsContinuation); }

Bytes Prefix(Bytes text, size_t characters) {
  if (text.size() <= characters) {
    return text;
  }
  size_t at = 0;
  for (; at < text.size() && characters > 0; characters--) {
    at += CharacterSize(text[at]);
  }
  return text.substr(0, at);
}

Bytes ChangeCase(Bytes text, Case to, Alphabet alphabet, Arena& arena) {
  // Only characters of two bytes or more are looked up, and none has more than four.
  char* const start = arena.Allocate<char>(2 * text.size());
  char* out = start;
  const char first = to == Case::kUpper ? 'a' : 'A';
  for (size_t at = 0; at < text.size();) {
    const char byte = text[at];
    const size_t size = alphabet == Alphabet::kAscii ? 1 : CharacterSize(byte);
    if (size == 1) {
      *out++ = byte >= first && byte < first + 26 ? static_cast<char>(byte ^ 0x20) : byte;
    } else {
      const char32_t c = CodePoint(text.substr(at, size));
      out = WriteCodePoint(to == Case::kUpper ? MapCase(kToUpper, c) : MapCase(kToLower, c), out);
    }
    at += size;
  }
  return {start, static_cast<size_t>(out - start)};
}

LikePattern::LikePattern(Bytes pattern, Bytes escape) {
  Require(Length(escape) <= 1, sqlstate::kInvalidEscape, "invalid escape string");
  tokens_.reserve(pattern.size() + 1);
  while (!pattern.empty()) {
    const bool escaped = !escape.empty() && pattern.substr(0, escape.size()) == escape;
    pattern.remove_prefix(escaped ? escape.size() : 0);
    if (pattern.empty()) {
      tokens_.push_back(kDanglingEscape);
      break;
    }
    if (!escaped && (pattern[0] == '%' || pattern[0] == '_')) {
      tokens_.push_back(pattern[0] == '%' ? kAnyText : kAnyCharacter);
    } else {
      tokens_.push_back(static_cast<uint8_t>(pattern[0]));
    }
    pattern.remove_prefix(1);
  }
  tokens_.push_back(kEnd);
}

// Gives false if the text runs out.
bool LikePattern::SkipWildcards(Bytes text, size_t& at, size_t& token) const {
  for (; tokens_[token] == kAnyText || tokens_[token] == kAnyCharacter; token++) {
    if (tokens_[token] == kAnyCharacter) {
      if (at >= text.size()) {
        return false;
      }
      at += CharacterSize(text[at]);
    }
  }
  return true;
}

// Only the last % ever needs to take more text. As in PostgreSQL, a dangling escape is an error only once reached.
bool LikePattern::Matches(Bytes text) const {
  const auto check = [](int16_t token) {
    Require(token != kDanglingEscape, sqlstate::kInvalidEscape, "LIKE pattern must not end with escape character");
  };
  size_t at = 0;
  size_t token = 0;
  size_t retry_at = 0;
  size_t retry_token = 0;
  while (at < text.size()) {
    const int16_t wanted = tokens_[token];
    if (wanted == static_cast<uint8_t>(text[at])) {
      at++;
      token++;
    } else if (wanted == kAnyCharacter) {
      at += CharacterSize(text[at]);
      token++;
    } else if (wanted == kAnyText) {
      if (!SkipWildcards(text, at, token)) {
        return false;
      }
      if (tokens_[token] == kEnd) {
        return true;
      }
      check(tokens_[token]);
      retry_at = at;
      retry_token = token;
    } else {
      check(wanted);
      if (retry_token == 0) {
        return false;
      }
      token = retry_token;
      at = retry_at = text.find(static_cast<char>(tokens_[token]), retry_at + 1);
    }
  }
  while (tokens_[token] == kAnyText) {
    token++;
  }
  return tokens_[token] == kEnd;
}

Buffer LikePattern::FixedPrefix() const {
  Buffer prefix;
  for (size_t i = 0; tokens_[i] >= 0; i++) {
    prefix += static_cast<char>(tokens_[i]);
  }
  return prefix;
}

}  // namespace fedb::text
