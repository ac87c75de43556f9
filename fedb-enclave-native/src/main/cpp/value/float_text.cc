#include "value/float_text.h"

#include <cfloat>
#include <cmath>

#include "value/decimal.h"

namespace fedb::notation {
namespace {

Decimal PowerOfTwo(int exponent) {
  if (exponent == 0) {
    return {1, 0};
  }
  const Decimal root = PowerOfTwo(exponent / 2);
  return exponent % 2 == 0 ? root * root : root * root * (exponent > 0 ? Decimal(2, 0) : Decimal(5, 1));
}

// The value is finite and positive.
Decimal Shortest(double value, bool single) {
  const int bits = single ? FLT_MANT_DIG : DBL_MANT_DIG;
  const int lowest = (single ? FLT_MIN_EXP : DBL_MIN_EXP) - bits;
  const int exponent = std::max(std::ilogb(value) + 1 - bits, lowest);
  const auto units = static_cast<int64_t>(std::ldexp(value, -exponent));
  // The neighbour below a power of two is half as far away.
  const bool near_below = units == int64_t{1} << (bits - 1) && exponent > lowest;
  const Decimal quarter = PowerOfTwo(exponent - 2);
  const Decimal exact = quarter * Decimal(Int128{4} * units, 0);
  const Decimal low = quarter * Decimal(Int128{4} * units - (near_below ? 1 : 2), 0);
  const Decimal high = quarter * Decimal(Int128{4} * units + 2, 0);
  for (int scale = 1 - exact.Magnitude();; scale++) {
    Decimal below = exact.Truncated(scale);
    Decimal above = below + Decimal(1, scale);
    const bool below_fits = Compare(below, low) > 0;
    const bool above_fits = Compare(above, high) < 0;
    if (below_fits && above_fits) {
      const int side = Compare(exact + exact, below + above);
      return side < 0 || (side == 0 && (below % Decimal(2, scale)).zero()) ? below : above;
    }
    if (below_fits || above_fits) {
      return below_fits ? below : above;
    }
  }
}

Buffer WithoutLastZeros(const Decimal& number) {
  Buffer text = number.ToText();
  if (number.scale() > 0) {
    text.resize(text.find_last_not_of('0') + 1);
    text.resize(text.find_last_not_of('.') + 1);
  }
  return text;
}

}  // namespace

Buffer WriteFloat(double value, Type type) {
  if (std::isnan(value)) {
    return "NaN";
  }
  const Buffer sign = std::signbit(value) ? "-" : "";
  if (std::isinf(value) || value == 0) {
    return sign + (value == 0 ? "0" : "Infinity");
  }
  const bool single = type == Type::kReal;
  const Decimal digits = Shortest(std::fabs(value), single);
  const int power = digits.Magnitude() - 1;
  if (power >= -4 && power < (single ? FLT_DIG : DBL_DIG)) {
    return sign + WithoutLastZeros(digits);
  }
  return sign + WithoutLastZeros(digits * Decimal(1, power)) + (power < 0 ? "e-" : "e+") +
         (std::abs(power) < 10 ? "0" : "") + std::to_string(std::abs(power));
}

}  // namespace fedb::notation
