#include "value/strings.h"

#include "collation/characters.h"
#include "collation/collation.h"

namespace fedb::text {
namespace {

// Few bytes of input can ask for any amount of these.
constexpr size_t kMaxRepeatedBytes = 16 << 20;
constexpr size_t kMaxReplacedBytes = 256 << 20;

void RequireLength(bool fits) { Require(fits, sqlstate::kLimitExceeded, "requested length too large"); }

size_t AtLeastZero(int64_t count) { return static_cast<size_t>(std::max<int64_t>(count, 0)); }

Bytes Skip(Bytes text, int64_t characters) { return text.substr(Prefix(text, AtLeastZero(characters)).size()); }

// Visits the parts between delimiters. An empty delimiter is found nowhere.
template <typename Visit>
void Split(Bytes text, Bytes delimiter, Visit visit) {
  for (size_t at = 0; !delimiter.empty() && (at = text.find(delimiter)) != Bytes::npos;) {
    visit(text.substr(0, at));
    text.remove_prefix(at + delimiter.size());
  }
  visit(text);
}

int64_t CountParts(Bytes text, Bytes delimiter) {
  int64_t count = 0;
  Split(text, delimiter, [&](Bytes) { count++; });
  return count;
}

// C libraries agree on Latin, Greek and Cyrillic, and on common punctuation.
bool IsAlphanumeric(char32_t c, bool ascii_only) {
  const auto within = [&](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (c < 0x80 || ascii_only) {
    return within('0', '9') || within('A', 'Z') || within('a', 'z');
  }
  const bool letter = c == U'ª' || c == U'µ' || c == U'º' || (within(U'À', 0x2AF) && c != U'×' && c != U'÷') ||
                      c == U'Ά' || within(U'Έ', U'ώ') || within(0x400, 0x481) || within(0x48A, 0x52F) ||
                      within(0x1E00, 0x1EFF);
  Require(letter || c <= 0xFF || within(0x2000, 0x206F), sqlstate::kNotSupported,
          "initcap of confidential text is supported for Latin, Greek and Cyrillic words only");
  return letter;
}

}  // namespace

Bytes Substring(Bytes text, int64_t start, int64_t count) {
  Require(count >= 0, sqlstate::kSubstringError, "negative substring length not allowed");
  return Prefix(Skip(text, start - 1), AtLeastZero(count + std::min<int64_t>(start - 1, 0)));
}

Bytes Left(Bytes text, int64_t count) {
  return Prefix(text, AtLeastZero(count < 0 ? static_cast<int64_t>(Length(text)) + count : count));
}

Bytes Right(Bytes text, int64_t count) {
  return Skip(text, count < 0 ? -count : static_cast<int64_t>(Length(text)) - count);
}

// Here and below, a search by bytes finds only whole characters, since UTF-8 marks where each one starts.
Bytes TrimStart(Bytes text, Bytes characters) {
  while (!text.empty() && characters.find(Prefix(text, 1)) != Bytes::npos) {
    text = Skip(text, 1);
  }
  return text;
}

Bytes TrimEnd(Bytes text, Bytes characters) {
  for (size_t at = text.size(); at-- > 0;) {
    if (!IsContinuation(text[at])) {
      if (characters.find(text.substr(at)) == Bytes::npos) {
        break;
      }
      text = text.substr(0, at);
    }
  }
  return text;
}

int64_t Position(Bytes text, Bytes sought) {
  const size_t at = text.find(sought);
  return at == Bytes::npos ? 0 : static_cast<int64_t>(Length(text.substr(0, at))) + 1;
}

Bytes SplitPart(Bytes text, Bytes delimiter, int64_t number) {
  Require(number != 0, sqlstate::kInvalidParameter, "field position must not be zero");
  int64_t left = number > 0 ? number : CountParts(text, delimiter) + number + 1;
  Bytes found = text.substr(0, 0);
  Split(text, delimiter, [&](Bytes part) { found = --left == 0 ? part : found; });
  return found;
}

Bytes Replace(Bytes text, Bytes sought, Bytes replacement, Arena& arena) {
  const size_t matches = CountParts(text, sought) - 1;
  const size_t size = text.size() - matches * sought.size() + matches * replacement.size();
  RequireLength(size <= kMaxReplacedBytes);
  char* const replaced = arena.Allocate<char>(size);
  char* out = replaced;
  Bytes between;
  Split(text, sought, [&](Bytes part) {
    out = std::copy(part.begin(), part.end(), std::copy(between.begin(), between.end(), out));
    between = replacement;
  });
  return {replaced, size};
}

Bytes Overlay(Bytes text, Bytes replacement, int64_t start, int64_t count, Arena& arena) {
  const Bytes before = Substring(text, 1, start - 1);
  Require(start + count <= INT32_MAX, sqlstate::kOutOfRange, "integer out of range");
  return Join(before, replacement, Skip(text, start + count - 1), arena);
}

Bytes Repeat(Bytes text, int64_t times, Arena& arena) {
  const size_t size = text.size() * AtLeastZero(times);
  RequireLength(size <= kMaxRepeatedBytes);
  char* const repeated = arena.Allocate<char>(size);
  for (size_t at = 0; at < size; at += text.size()) {
    CopyBytes(repeated + at, text);
  }
  return {repeated, size};
}

Bytes Join(Bytes a, Bytes b, Bytes c, Arena& arena) {
  const size_t size = a.size() + b.size() + c.size();
  RequireLength(size <= kMaxReplacedBytes);
  char* const joined = arena.Allocate<char>(size);
  CopyBytes(joined, a);
  CopyBytes(joined + a.size(), b);
  CopyBytes(joined + a.size() + b.size(), c);
  return {joined, size};
}

Bytes Translate(Bytes text, Bytes from, Bytes to, Arena& arena) {
  Buffer result;
  while (!text.empty()) {
    const Bytes character = Prefix(text, 1);
    const int64_t position = Position(from, character);
    result += position == 0 ? character : Substring(to, position, 1);
    RequireLength(result.size() <= kMaxReplacedBytes);
    text.remove_prefix(character.size());
  }
  return arena.Copy(result);
}

Bytes Capitalize(Bytes text, bool ascii_only, Arena& arena) {
  using collation::Case;
  Buffer result;
  const Arena::Mark mark = arena.mark();
  for (char32_t previous = 0; !text.empty(); previous = collation::TakeCharacter(text)) {
    const Bytes lower = collation::ChangeCase(Prefix(text, 1), Case::kLower, ascii_only ? 0 : 1, arena);
    const Bytes upper = collation::ChangeCase(Prefix(text, 1), Case::kUpper, ascii_only ? 0 : 1, arena);
    result += lower == upper || IsAlphanumeric(previous, ascii_only) ? lower : upper;
    arena.Rewind(mark);
  }
  return arena.Copy(result);
}

Bytes Reverse(Bytes text, Arena& arena) {
  char* const reversed = arena.Allocate<char>(text.size());
  for (Bytes rest = text; !rest.empty();) {
    const Bytes character = Prefix(rest, 1);
    rest.remove_prefix(character.size());
    CopyBytes(reversed + rest.size(), character);
  }
  return {reversed, text.size()};
}

Bytes Pad(Bytes text, int64_t length, Bytes fill, Side side, Arena& arena) {
  const int64_t missing = length - static_cast<int64_t>(Length(text));
  if (missing <= 0 || fill.empty()) {
    return Prefix(text, AtLeastZero(length));
  }
  const auto period = static_cast<int64_t>(Length(fill));
  const Bytes whole = Repeat(fill, missing / period, arena);
  const Bytes part = Prefix(fill, missing % period);
  return side == Side::kStart ? Join(whole, part, text, arena) : Join(text, whole, part, arena);
}

int64_t FirstCodePoint(Bytes text) {
  const Bytes first = Prefix(text, 1);
  if (first.size() > 1) {
    return CodePoint(first);
  }
  return first.empty() ? 0 : first[0];
}

Bytes OfCodePoint(int64_t code, Arena& arena) {
  Require(code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF),
          code < 0 ? sqlstate::kInvalidParameter : sqlstate::kLimitExceeded, "requested character is not valid");
  char* const start = arena.Allocate<char>(4);
  return {start, static_cast<size_t>(WriteCodePoint(static_cast<char32_t>(code), start) - start)};
}

}  // namespace fedb::text
