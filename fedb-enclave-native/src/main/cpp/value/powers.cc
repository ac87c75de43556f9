#include "value/powers.h"

#include <cmath>

namespace fedb::numeric {
namespace {

constexpr int kSignificantDigits = 16;
constexpr int kMaxScale = 1000;
constexpr int kMaxWholeDigits = 4 * (INT16_MAX + 1);
constexpr double kLargestExponent = 6000;

// Digits kept beyond those of a result, to absorb the rounding of the steps.
constexpr int kGuard = 14;

// The time of a series grows with the cube of its digits.
constexpr int kMaxSeriesDigits = 4000;

// PostgreSQL's own roundings of these decide a scale.
constexpr double kLog10OfE = 0.434294481903252;
constexpr double kLnOf10 = 2.302585092994046;

void RequireNoOverflow(bool fits) { Require(fits, sqlstate::kOutOfRange, "value out of range: overflow"); }

Decimal One() { return {1, 0}; }

int MagnitudeOf(const Decimal& x) { return x.zero() ? 0 : x.Magnitude(); }

Decimal Significant(const Decimal& x, int digits) { return x.Truncated(digits - MagnitudeOf(x)); }

Decimal Divided(const Decimal& a, const Decimal& b, int scale) {
  return Decimal::Quotient(a, b, std::max(scale, 0) / 4 + 1);
}

double Approximately(const Decimal& x) {
  const auto [leading, power] = x.Leading(5);
  return leading * std::pow(10.0, power);
}

// Of the absolute value, which is not zero.
double RoughLn(const Decimal& x) {
  const auto [leading, power] = x.Leading(4);
  return std::log(std::fabs(leading)) + power * kLnOf10;
}

// The scale that gives sixteen digits to a result whose first digit stands for that power of ten.
int ScaleFor(int weight, int least) { return std::min(std::max(kSignificantDigits - weight, least), kMaxScale); }

// To so many significant digits: Taylor's series on a small fraction of x, squared until it is all of x.
Decimal ExpOf(Decimal x, int digits) {
  Require(digits <= kMaxSeriesDigits, sqlstate::kLimitExceeded, "a power or logarithm needs too many digits");
  const int halvings = std::max(0, std::ilogb(std::fabs(Approximately(x)) + 0x1p-9) + 8);
  const int scale = digits + halvings / 3 + 5;
  x = Divided(x, Decimal(Int128{1} << halvings, 0), scale);
  Decimal sum = One();
  Decimal term = x;
  for (int n = 2; !term.zero(); n++) {
    sum = sum + term;
    term = Divided(term * x, Decimal(n, 0), scale);
  }
  for (int i = 0; i < halvings; i++) {
    sum = Significant(sum * sum, scale);
  }
  return sum;
}

// To so many places. Each of Halley's steps triples the correct ones.
Decimal LnOf(const Decimal& x, int scale) {
  constexpr int kRoughScale = 9;
  if (scale < kRoughScale) {
    return {std::llround(RoughLn(x) * 1e9), kRoughScale};
  }
  const Decimal guess = LnOf(x, scale / 3 + 2);
  const Decimal near = ExpOf(guess, scale + 2);
  const Decimal cut = Significant(x, scale + 4);
  return guess + Divided((cut + near.Negated()) * Decimal(2, 0), cut + near, scale + 2);
}

// PostgreSQL's estimate of the power of ten that the first digit of ln(x) stands for.
int LnWeight(const Decimal& x) {
  if (Compare(x, Decimal(9, 1)) >= 0 && Compare(x, Decimal(11, 1)) <= 0) {
    const Decimal excess = x + One().Negated();
    return excess.zero() ? 0 : excess.Magnitude() - 1;
  }
  const auto [leading, power] = x.Leading(2);
  return static_cast<int>(std::log10(std::fabs(std::log(leading) + power * kLnOf10)));
}

Decimal WholePower(const Decimal& base, int64_t exponent, int exponent_scale, PowerScale rule) {
  const auto [leading, power] = base.Leading(4);
  const double weight = base.zero() ? 0 : static_cast<double>(exponent) * (std::log10(std::fabs(leading)) + power);
  RequireNoOverflow(weight <= kMaxWholeDigits);
  const bool vanishes = weight + 1 < -kMaxScale;
  const int whole = vanishes ? -kMaxScale : static_cast<int>(weight);
  const int scale =
      rule == PowerScale::kByBase ? ScaleFor(0, base.scale()) : ScaleFor(whole, std::max(base.scale(), exponent_scale));
  if (vanishes) {
    return {0, scale};
  }
  // Squaring multiplies an error by the exponent, which has up to ten digits.
  const int digits = std::max(scale + whole, 0) + 10 + kGuard;
  Decimal product = One();
  for (int bit = 31; bit >= 0; bit--) {
    product = Significant(product * product, digits);
    if ((std::abs(exponent) >> bit & 1) != 0) {
      product = Significant(product * base, digits);
    }
  }
  return (exponent < 0 ? Divided(One(), product, scale) : product).Rounded(scale);
}

// The base is positive.
Decimal GeneralPower(const Decimal& base, const Decimal& exponent) {
  const int rough_scale = std::max(8 - LnWeight(base), 0);
  const Decimal rough_ln = LnOf(base, rough_scale + kGuard).Rounded(rough_scale);
  const double rough = Approximately((rough_ln * exponent).Rounded(rough_scale));
  if (std::fabs(rough) > kLargestExponent + 20) {
    RequireNoOverflow(rough < 0);
    return {0, kMaxScale};
  }
  const int weight = static_cast<int>(rough * kLog10OfE);
  const int scale = ScaleFor(weight, std::max(base.scale(), exponent.scale()));
  const int digits = std::max(scale + weight, 0) + kGuard;
  const Decimal ln = LnOf(base, digits + std::max(MagnitudeOf(exponent), 0)) * exponent;
  RequireNoOverflow(Approximately(ln) < kLargestExponent);
  return ExpOf(ln, digits).Rounded(scale);
}

// A double that behaves as the numeric does as the base of a power.
double BaseStandIn(const Datum& base) {
  if (!IsFinite(base)) {
    return StandIn(base);
  }
  const Decimal x = Unpack(base);
  return std::ldexp(StandIn(base), Compare(StandIn(base) < 0 ? x.Negated() : x, One()));
}

// Likewise as the exponent: fractional, odd or even.
double ExponentStandIn(const Datum& exponent) {
  if (!IsFinite(exponent)) {
    return StandIn(exponent);
  }
  const Decimal rest = Unpack(exponent) % Decimal(2, 0);
  return StandIn(exponent) * (rest.zero() ? 2 : (rest % One()).zero() ? 1 : 0.5);
}

}  // namespace

double FloatPower(double base, double exponent) {
  Require(!(base == 0 && exponent < 0), sqlstate::kInvalidPower, "zero raised to a negative power is undefined");
  Require(!(base < 0 && std::floor(exponent) < exponent), sqlstate::kInvalidPower,
          "a negative number raised to a non-integer power yields a complex result");
  const double result = std::pow(base, exponent);
  if (std::isfinite(base) && std::isfinite(exponent)) {
    RequireNoOverflow(!std::isinf(result));
    Require(result != 0 || base == 0, sqlstate::kOutOfRange, "value out of range: underflow");
  }
  return result;
}

double FloatExp(double value) {
  const double result = std::exp(value);
  Require(!std::isfinite(value) || (result != 0 && !std::isinf(result)), sqlstate::kOutOfRange,
          "value out of range: overflow or underflow");
  return result;
}

void CheckLogarithm(double value) {
  Require(!(value <= 0), sqlstate::kInvalidLogarithm, "cannot take logarithm of zero or a negative number");
}

Datum Power(const Datum& base, const Datum& exponent, PowerScale rule, Arena& arena) {
  const double outline = FloatPower(BaseStandIn(base), ExponentStandIn(exponent));
  if (!IsFinite(base) || !IsFinite(exponent)) {
    return FromFloat(outline, Type::kDouble, arena);
  }
  const Decimal x = Unpack(base);
  const Decimal y = Unpack(exponent);
  if (const double whole = Approximately(y); (y % One()).zero() && whole >= INT32_MIN && whole <= INT32_MAX) {
    return Pack(WholePower(x, std::llround(whole), y.scale(), rule), arena);
  }
  if (x.zero()) {
    return Small(0, kSignificantDigits);
  }
  const Decimal size = GeneralPower(StandIn(base) < 0 ? x.Negated() : x, y);
  return Pack(outline < 0 ? size.Negated() : size, arena);
}

Datum Exp(const Datum& value, Arena& arena) {
  if (!IsFinite(value)) {
    return FromFloat(std::exp(StandIn(value)), Type::kDouble, arena);
  }
  const Decimal x = Unpack(value);
  const double rough = Approximately(x);
  RequireNoOverflow(rough < kLargestExponent);
  if (rough <= -kLargestExponent) {
    return Pack({0, kMaxScale}, arena);
  }
  const int weight = static_cast<int>(rough * kLog10OfE);
  const int scale = ScaleFor(weight, x.scale());
  return Pack(ExpOf(x, std::max(scale + weight, 0) + kGuard).Rounded(scale), arena);
}

Datum Ln(const Datum& value, Arena& arena) {
  CheckLogarithm(StandIn(value));
  if (!IsFinite(value)) {
    return value;
  }
  const Decimal x = Unpack(value);
  const int scale = ScaleFor(LnWeight(x), x.scale());
  return Pack(LnOf(x, scale + kGuard).Rounded(scale), arena);
}

Datum Log(const Datum& base, const Datum& value, Arena& arena) {
  if (!std::isnan(StandIn(base)) && !std::isnan(StandIn(value))) {
    CheckLogarithm(std::min(StandIn(base), StandIn(value)));
  }
  if (!IsFinite(base) || !IsFinite(value)) {
    return FromFloat(StandIn(value) / StandIn(base), Type::kDouble, arena);
  }
  const Decimal b = Unpack(base);
  const Decimal x = Unpack(value);
  Require(Compare(b, One()) != 0, sqlstate::kDivisionByZero, "division by zero");
  const int weight = LnWeight(x) - LnWeight(b);
  const int scale = ScaleFor(weight, std::max(b.scale(), x.scale()));
  const int digits = std::max(scale + weight, 0) + kGuard;
  const Decimal quotient = Divided(LnOf(x, digits - LnWeight(x)), LnOf(b, digits - LnWeight(b)), scale);
  return Pack(quotient.Rounded(scale), arena);
}

}  // namespace fedb::numeric
