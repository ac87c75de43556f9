#pragma once

#include "base/arena.h"
#include "value/datum.h"
#include "value/decimal.h"

// PostgreSQL's numeric. A small one is a 64-bit coefficient with a scale of at most 18, and needs no memory. Any
// other, NaN and the infinities included, points to its binary format, which results allocate from the arena.
namespace fedb::numeric {

constexpr int kMaxSmallScale = 18;

inline constexpr auto kPowersOfTen = [] {
  std::array<int64_t, kMaxSmallScale + 1> powers{1};
  for (size_t i = 1; i < powers.size(); i++) {
    powers[i] = powers[i - 1] * 10;
  }
  return powers;
}();

inline Datum Small(int64_t coefficient, int scale) {
  return {{coefficient}, 0, static_cast<uint8_t>(scale), false, false};
}

// The coefficient of a small numeric at a scale no less than its own.
inline Int128 Rescaled(const Datum& small, int scale) {
  return Int128{small.integer} * kPowersOfTen[scale - small.scale];
}

bool IsFinite(const Datum& value);

// Where an operand is not finite, doubles give the answer: NaN, an infinity, or the sign of a finite value.
double StandIn(const Datum& value);

// Of a finite value.
Decimal Unpack(const Datum& value);
Datum Pack(const Decimal& value, Arena& arena);

Datum OfWide(Int128 coefficient, int scale, Arena& arena);

inline Datum Of(Int128 coefficient, int scale, Arena& arena) {
  const auto narrow = static_cast<int64_t>(coefficient);
  return narrow == coefficient && scale >= 0 && scale <= kMaxSmallScale ? Small(narrow, scale)
                                                                        : OfWide(coefficient, scale, arena);
}

// The number whose decimal digits these are, with the point so many places from the right.
Datum OfDigits(Bytes digits, int64_t scale, bool negative, Arena& arena);

// Validates the binary format.
Datum Decode(Bytes binary, Arena& arena);

// Room for the binary format of a small numeric.
using Scratch = std::array<char, 24>;
Bytes Binary(const Datum& value, Scratch& scratch);

int CompareWide(const Datum& a, const Datum& b);

inline int Compare(const Datum& a, const Datum& b) {
  if (a.has_bytes || b.has_bytes) {
    return CompareWide(a, b);
  }
  const int scale = std::max(a.scale, b.scale);
  return Order(Rescaled(a, scale), Rescaled(b, scale));
}

Datum Add(const Datum& a, const Datum& b, Arena& arena);
Datum Subtract(const Datum& a, const Datum& b, Arena& arena);
Datum Multiply(const Datum& a, const Datum& b, Arena& arena);
Datum Divide(const Datum& a, const Datum& b, Arena& arena);
Datum Modulo(const Datum& a, const Datum& b, Arena& arena);
Datum Negate(const Datum& value, Arena& arena);
Datum Abs(const Datum& value, Arena& arena);
Datum Round(const Datum& value, int64_t scale, Arena& arena);
Datum Truncate(const Datum& value, int64_t scale, Arena& arena);
Datum Floor(const Datum& value, Arena& arena);
Datum Sign(const Datum& value);
Datum SquareRoot(const Datum& value, Arena& arena);
void CheckRadicand(double value);

// Rounds to the scale, and fails if more digits are left than the precision.
Datum Fit(const Datum& value, int precision, int scale, Arena& arena);

// Rounds, and gives nothing if the result needs more than 64 bits.
std::optional<int64_t> ToInteger(const Datum& value, Arena& arena);
double ToFloat(const Datum& value, Type type);
Datum FromFloat(double value, Type type, Arena& arena);
Buffer ToText(const Datum& value);

}  // namespace fedb::numeric
