#pragma once

#include <cmath>

#include "value/interval.h"
#include "value/numeric.h"
#include "value/text.h"

// How values compare: directly, and as keys.
namespace fedb {

// Calls `use` with the type's three-way comparison of values that are not NULL, so that a loop dispatches only once.
template <typename Use>
auto WithComparison(Type type, Use use) {
  switch (type) {
    case Type::kReal:
    case Type::kDouble:
      return use([](const Datum& a, const Datum& b) {
        return std::isunordered(a.real, b.real) ? Order(std::isnan(a.real), std::isnan(b.real)) : Order(a.real, b.real);
      });
    case Type::kNumeric:
      return use([](const Datum& a, const Datum& b) { return numeric::Compare(a, b); });
    case Type::kChar:
      return use([](const Datum& a, const Datum& b) {
        return text::TrimPadding(a.bytes()).compare(text::TrimPadding(b.bytes()));
      });
    case Type::kText:
    case Type::kBytea:
    case Type::kUuid:
      return use([](const Datum& a, const Datum& b) { return a.bytes().compare(b.bytes()); });
    case Type::kInterval:
      return use([](const Datum& a, const Datum& b) { return Order(datetime::SpanOf(a), datetime::SpanOf(b)); });
    default:
      return use([](const Datum& a, const Datum& b) { return Order(a.integer, b.integer); });
  }
}

inline int CompareValues(Type type, const Datum& a, const Datum& b) {
  return WithComparison(type, [&](auto compare) { return compare(a, b); });
}

// The first byte of a key.
constexpr char kKeyOfFirstNull = 0;
constexpr char kKeyOfValue = 1;
constexpr char kKeyOfLastNull = 2;

struct KeyOrder {
  bool descending = false;
  bool nulls_first = false;
};

// Appends bytes that compare as the value does. No key is a prefix of another, so keys can be concatenated. Sorting,
// grouping, indexes and tags all use them, and since tags are stored, the encoding must never change.
void AppendKey(Type type, const Datum& value, Buffer& out, KeyOrder order = {});

// Reverses the order of the bytes from this one on.
inline void InvertKey(Buffer& out, size_t from) {
  for (size_t i = from; i < out.size(); i++) {
    out[i] = static_cast<char>(~out[i]);
  }
}

// A word that orders keys as their first bytes do, to settle most comparisons without following a pointer.
inline uint64_t KeyPrefix(Bytes key) {
  std::array<char, sizeof(uint64_t) + 1> bytes{};
  CopyBytes(bytes.data(), key.substr(0, bytes.size()));
  return (uint64_t{Load<uint8_t>(bytes.data())} << 62) | (Load<uint64_t>(bytes.data() + 1) >> 2);
}

}  // namespace fedb
