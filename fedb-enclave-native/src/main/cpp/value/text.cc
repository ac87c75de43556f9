#include "value/text.h"

#include "value/utf8.h"

namespace fedb::text {
namespace {

bool IsValidCharacter(Bytes character) {
  const auto lead = static_cast<uint8_t>(character[0]);
  if (lead < 0xC2 || lead > 0xF4 || !std::all_of(character.begin() + 1, character.end(), IsContinuation)) {
    return false;
  }
  const char32_t c = CodePoint(character);
  return EncodedSize(c) == CharacterSize(character[0]) && c <= 0x10FFFF && (c < 0xD800 || c > 0xDFFF);
}

void CheckEscape(Bytes escape) { Require(Length(escape) <= 1, sqlstate::kInvalidEscape, "invalid escape string"); }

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

Buffer WithBackslashes(Bytes pattern, Bytes escape) {
  CheckEscape(escape);
  Buffer rewritten;
  for (bool escaped = false; !pattern.empty();) {
    const Bytes character = Prefix(pattern, 1);
    pattern.remove_prefix(character.size());
    const bool escapes = !escaped && character == escape;
    rewritten += escapes || (!escaped && character == "\\") ? "\\" : "";
    rewritten += escapes ? "" : character;
    escaped = escapes;
  }
  return rewritten;
}

LikePattern::LikePattern(Bytes pattern, Bytes escape) {
  CheckEscape(escape);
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
