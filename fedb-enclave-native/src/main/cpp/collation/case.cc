#include "collation/characters.h"
#include "collation/collation.h"
#include "collation/table.h"

namespace fedb::collation {
namespace {

constexpr int32_t kAsciiCase = 0;
constexpr int32_t kUnicodeCase = 1;

char ChangeAscii(char byte, Case to) {
  const char first = to == Case::kUpper ? 'a' : 'A';
  return byte >= first && byte < first + 26 ? static_cast<char>(byte ^ 0x20) : byte;
}

bool ContinuesWithLetter(Bytes text, const Table& table) {
  while (!text.empty()) {
    if (const Entry entry = table.EntryOf(TakeCharacter(text)); !entry.Has(Entry::kCaseIgnorable)) {
      return entry.Has(Entry::kCased);
    }
  }
  return false;
}

// Gives `use` each character in its new case. Only ICU's tables mark letters as cased, so only they end words in ς.
template <typename Use>
void EachChanged(Bytes text, Case to, const Table& table, Use use) {
  bool after_letter = false;
  while (!text.empty()) {
    const Bytes before = text;
    const char32_t c = TakeCharacter(text);
    const Entry entry = table.EntryOf(c);
    Require(!entry.Has(Entry::kRefused), sqlstate::kNotSupported,
            "changing the case of a letter that got its other case after Unicode 11 is not supported under a libc "
            "collation, whose versions disagree on it");
    if (c == U'Σ' && to == Case::kLower && after_letter && !ContinuesWithLetter(text, table)) {
      use("ς");
    } else {
      const Bytes changed = entry.Field(to == Case::kUpper ? 1 : 2);
      use(changed.empty() ? before.substr(0, before.size() - text.size()) : changed);
    }
    after_letter = entry.Has(Entry::kCaseIgnorable) ? after_letter : entry.Has(Entry::kCased);
  }
}

}  // namespace

bool IsCaseRule(int32_t rule) { return rule == kAsciiCase || rule == kUnicodeCase || FindIcuRelease(rule).number != 0; }

Bytes ChangeCase(Bytes text, Case to, int32_t rule, Arena& arena) {
  if (rule == kAsciiCase || std::all_of(text.begin(), text.end(), [](char byte) { return (byte & 0x80) == 0; })) {
    char* const start = arena.Allocate<char>(text.size());
    std::transform(text.begin(), text.end(), start, [&](char byte) { return ChangeAscii(byte, to); });
    return {start, text.size()};
  }
  const Table& table = rule == kUnicodeCase ? kSimpleCase : FindIcuRelease(rule).cases;
  size_t size = 0;
  EachChanged(text, to, table, [&](Bytes character) { size += character.size(); });
  Require(size < size_t{1} << 30, sqlstate::kLimitExceeded, "a text cannot reach 1 GB");
  char* const start = arena.Allocate<char>(size);
  char* out = start;
  EachChanged(text, to, table, [&](Bytes character) { out = Write(character, out); });
  return {start, size};
}

}  // namespace fedb::collation
