#include "collation/collation.h"
#include "value/utf8.h"

namespace fedb::collation {
namespace {

struct CasePair {
  char32_t from;
  char32_t to;
};

#include "case_tables.inc"

template <size_t N>
char32_t MapCase(const std::array<CasePair, N>& table, char32_t c) {
  const auto* pair =
      std::lower_bound(table.begin(), table.end(), c, [](const CasePair& a, char32_t b) { return a.from < b; });
  return pair != table.end() && pair->from == c ? pair->to : c;
}

}  // namespace

bool IsCaseRule(int32_t rule) { return rule == 0 || rule == 1; }

Bytes ChangeCase(Bytes text, Case to, int32_t rule, Arena& arena) {
  // Only characters of two bytes or more are looked up, and none has more than four.
  char* const start = arena.Allocate<char>(2 * text.size());
  char* out = start;
  const char first = to == Case::kUpper ? 'a' : 'A';
  for (size_t at = 0; at < text.size();) {
    const char byte = text[at];
    const size_t size = rule == 0 ? 1 : text::CharacterSize(byte);
    if (size == 1) {
      *out++ = byte >= first && byte < first + 26 ? static_cast<char>(byte ^ 0x20) : byte;
    } else {
      const char32_t c = text::CodePoint(text.substr(at, size));
      out = text::WriteCodePoint(to == Case::kUpper ? MapCase(kToUpper, c) : MapCase(kToLower, c), out);
    }
    at += size;
  }
  return {start, static_cast<size_t>(out - start)};
}

}  // namespace fedb::collation
