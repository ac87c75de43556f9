#include "value/numeric.h"

#include <cfloat>
#include <cmath>
#include <cstdio>

namespace fedb::numeric {
namespace {

using Header = NumericHeader;

// PostgreSQL sends the infinities with a scale of 32.
constexpr Bytes kNanBinary("\0\0\0\0\xC0\0\0\0", Header::kSize);
constexpr Bytes kInfinityBinary("\0\0\0\0\xD0\0\0\x20", Header::kSize);
constexpr Bytes kMinusInfinityBinary("\0\0\0\0\xF0\0\0\x20", Header::kSize);

Datum FromStandIn(double value) {
  if (std::isnan(value)) {
    return Datum::Of(kNanBinary);
  }
  return std::isinf(value) ? Datum::Of(value > 0 ? kInfinityBinary : kMinusInfinityBinary) : Small(0, 0);
}

std::optional<Datum> AsSmall(Bytes binary) {
  const auto header = Header::Of(binary);
  const int shift = header.digits == 0 ? 0 : 4 * (header.weight + 1 - header.digits) + header.scale;
  if (header.digits > 6 || header.scale > kMaxSmallScale || shift < -3 || shift > kMaxSmallScale) {
    return std::nullopt;
  }
  Int128 coefficient = 0;
  for (size_t i = 0; i < header.digits; i++) {
    coefficient = coefficient * Header::kBase + Header::Digit(binary, i);
  }
  if (shift < 0) {
    coefficient /= kPowersOfTen[-shift];
  } else if (coefficient <= UINT64_MAX) {
    coefficient *= kPowersOfTen[shift];
  }
  coefficient = header.sign == Header::kNegative ? -coefficient : coefficient;
  const auto narrow = static_cast<int64_t>(coefficient);
  return narrow == coefficient ? std::optional(Small(narrow, header.scale)) : std::nullopt;
}

bool BothSmall(const Datum& a, const Datum& b) { return !a.has_bytes && !b.has_bytes; }
bool BothFinite(const Datum& a, const Datum& b) { return IsFinite(a) && IsFinite(b); }

int ClampScale(int64_t scale) {
  constexpr int64_t kLowestScale = -4 * (INT16_MAX + 1) - 1;
  return static_cast<int>(std::clamp<int64_t>(scale, kLowestScale, Header::kMaxScale));
}

void CheckDivisor(const Datum& dividend, const Datum& divisor) {
  Require(StandIn(divisor) != 0 || std::isnan(StandIn(dividend)), sqlstate::kDivisionByZero, "division by zero");
}

}  // namespace

bool IsFinite(const Datum& value) { return !value.has_bytes || Header::Of(value.bytes()).finite(); }

double StandIn(const Datum& value) {
  if (!value.has_bytes) {
    return Order<int64_t>(value.integer, 0);
  }
  const auto header = Header::Of(value.bytes());
  switch (header.sign) {
    case Header::kNan:
      return NAN;
    case Header::kInfinity:
      return HUGE_VAL;
    case Header::kMinusInfinity:
      return -HUGE_VAL;
    case Header::kNegative:
      return -1;
    default:
      return header.digits == 0 ? 0 : 1;
  }
}

Decimal Unpack(const Datum& value) {
  return value.has_bytes ? Decimal::FromBinary(value.bytes()) : Decimal(value.integer, value.scale);
}

Datum Pack(const Decimal& value, Arena& arena) {
  const Buffer binary = value.ToBinary();
  const auto small = AsSmall(binary);
  return small ? *small : Datum::Of(arena.Copy(binary));
}

Datum OfWide(Int128 coefficient, int scale, Arena& arena) { return Pack(Decimal(coefficient, scale), arena); }

Datum OfDigits(Bytes digits, int64_t scale, bool negative, Arena& arena) {
  return Pack(Decimal::FromDigits(digits) * Decimal(negative ? -1 : 1, static_cast<int>(scale)), arena);
}

Datum Decode(Bytes binary, Arena& arena) {
  const auto expect = [](bool valid) { Require(valid, sqlstate::kInvalidBinary, "invalid binary numeric value"); };
  expect(binary.size() >= Header::kSize);
  const auto header = Header::Of(binary);
  expect(binary.size() == Header::kSize + size_t{2} * header.digits && header.scale <= Header::kMaxScale);
  for (size_t i = 0; i < header.digits; i++) {
    expect(Header::Digit(binary, i) < Header::kBase);
  }
  if (!header.finite()) {
    expect(header.sign == Header::kNan || header.sign == Header::kInfinity || header.sign == Header::kMinusInfinity);
    return FromStandIn(StandIn(Datum::Of(binary)));
  }
  const auto small = AsSmall(binary);
  return small ? *small : Pack(Decimal::FromBinary(binary), arena);
}

Bytes Binary(const Datum& value, Scratch& scratch) {
  if (value.has_bytes) {
    return value.bytes();
  }
  // The digits are written backwards from the end of the scratch, and then the header before them.
  uint64_t rest = value.integer < 0 ? 0 - static_cast<uint64_t>(value.integer) : value.integer;
  char* const end = scratch.data() + scratch.size();
  char* at = end;
  int weight = -(value.scale + 3) / 4 - 1;
  const auto put = [&](uint64_t digit) {
    weight++;
    if (digit != 0 || at != end) {
      at -= 2;
      Store(at, static_cast<uint16_t>(digit));
    }
  };
  if (const int partial = value.scale % 4; partial != 0) {
    put(rest % kPowersOfTen[partial] * kPowersOfTen[4 - partial]);
    rest /= kPowersOfTen[partial];
  }
  for (; rest != 0; rest /= Header::kBase) {
    put(rest % Header::kBase);
  }
  const Header header{static_cast<uint16_t>((end - at) / 2), static_cast<int16_t>(at == end ? 0 : weight),
                      value.integer < 0 ? Header::kNegative : Header::kPositive, value.scale};
  at -= Header::kSize;
  header.Write(at);
  return {at, static_cast<size_t>(end - at)};
}

int CompareWide(const Datum& a, const Datum& b) {
  if (BothFinite(a, b)) {
    return Compare(Unpack(a), Unpack(b));
  }
  const double x = StandIn(a);
  const double y = StandIn(b);
  return std::isnan(x) || std::isnan(y) ? Order(std::isnan(x), std::isnan(y)) : Order(x, y);
}

Datum Add(const Datum& a, const Datum& b, Arena& arena) {
  if (BothSmall(a, b)) {
    const int scale = std::max(a.scale, b.scale);
    return Of(Rescaled(a, scale) + Rescaled(b, scale), scale, arena);
  }
  return BothFinite(a, b) ? Pack(Unpack(a) + Unpack(b), arena) : FromStandIn(StandIn(a) + StandIn(b));
}

Datum Subtract(const Datum& a, const Datum& b, Arena& arena) { return Add(a, Negate(b, arena), arena); }

Datum Multiply(const Datum& a, const Datum& b, Arena& arena) {
  if (BothSmall(a, b)) {
    return Of(Int128{a.integer} * b.integer, a.scale + b.scale, arena);
  }
  if (!BothFinite(a, b)) {
    return FromStandIn(StandIn(a) * StandIn(b));
  }
  const Decimal product = Unpack(a) * Unpack(b);
  return Pack(product.scale() > Header::kMaxScale ? product.Rounded(Header::kMaxScale) : product, arena);
}

Datum Divide(const Datum& a, const Datum& b, Arena& arena) {
  CheckDivisor(a, b);
  return BothFinite(a, b) ? Pack(Unpack(a) / Unpack(b), arena) : FromStandIn(StandIn(a) / StandIn(b));
}

Datum Modulo(const Datum& a, const Datum& b, Arena& arena) {
  CheckDivisor(a, b);
  if (BothFinite(a, b)) {
    return Pack(Unpack(a) % Unpack(b), arena);
  }
  return IsFinite(a) && std::isinf(StandIn(b)) ? a : FromStandIn(NAN);
}

Datum Negate(const Datum& value, Arena& arena) {
  if (!value.has_bytes) {
    return Of(-Int128{value.integer}, value.scale, arena);
  }
  return IsFinite(value) ? Pack(Unpack(value).Negated(), arena) : FromStandIn(-StandIn(value));
}

Datum Abs(const Datum& value, Arena& arena) { return StandIn(value) < 0 ? Negate(value, arena) : value; }

Datum Round(const Datum& value, int64_t scale, Arena& arena) {
  const int target = ClampScale(scale);
  if (value.has_bytes || target < 0 || target > kMaxSmallScale) {
    return IsFinite(value) ? Pack(Unpack(value).Rounded(target), arena) : value;
  }
  if (target >= value.scale) {
    return Of(Rescaled(value, target), target, arena);
  }
  const int64_t unit = kPowersOfTen[value.scale - target];
  return Small(value.integer / unit + 2 * (value.integer % unit) / unit, target);
}

Datum Truncate(const Datum& value, int64_t scale, Arena& arena) {
  if (!value.has_bytes && scale >= 0 && scale <= value.scale) {
    return Small(value.integer / kPowersOfTen[value.scale - scale], static_cast<int>(scale));
  }
  return IsFinite(value) ? Pack(Unpack(value).Truncated(ClampScale(scale)), arena) : value;
}

Datum Floor(const Datum& value, Arena& arena) {
  const Datum whole = Truncate(value, 0, arena);
  return Compare(whole, value) > 0 ? Add(whole, Small(-1, 0), arena) : whole;
}

Datum Sign(const Datum& value) { return std::isnan(StandIn(value)) ? value : Small(Order(StandIn(value), 0.0), 0); }

void CheckRadicand(double value) {
  Require(!(value < 0), sqlstate::kInvalidPower, "cannot take square root of a negative number");
}

Datum SquareRoot(const Datum& value, Arena& arena) {
  CheckRadicand(StandIn(value));
  return IsFinite(value) ? Pack(Unpack(value).SquareRoot(), arena) : value;
}

Datum Fit(const Datum& value, int precision, int scale, Arena& arena) {
  const Datum rounded = Round(value, scale, arena);
  bool fits = false;
  if (!IsFinite(rounded)) {
    fits = std::isnan(StandIn(rounded));
  } else if (!rounded.has_bytes && rounded.scale == scale) {
    fits = precision > kMaxSmallScale ||
           (rounded.integer < kPowersOfTen[precision] && rounded.integer > -kPowersOfTen[precision]);
  } else {
    const Decimal decimal = Unpack(rounded);
    fits = decimal.zero() || decimal.Magnitude() <= precision - scale;
  }
  Require(fits, sqlstate::kOutOfRange, "numeric field overflow");
  return rounded;
}

std::optional<int64_t> ToInteger(const Datum& value, Arena& arena) {
  Require(IsFinite(value), sqlstate::kNotSupported, "cannot convert NaN or infinity to an integer");
  const Datum rounded = Round(value, 0, arena);
  return rounded.has_bytes ? std::nullopt : std::optional(rounded.integer);
}

double ToFloat(const Datum& value, Type type) {
  if (!IsFinite(value)) {
    return StandIn(value);
  }
  constexpr int64_t kExactInDouble = int64_t{1} << DBL_MANT_DIG;
  if (type == Type::kDouble && !value.has_bytes && value.integer < kExactInDouble && value.integer > -kExactInDouble) {
    return static_cast<double>(value.integer) / static_cast<double>(kPowersOfTen[value.scale]);
  }
  // Written with an exponent, because the decimal point that strtod expects depends on the locale.
  const Decimal decimal = Unpack(value);
  Buffer text = decimal.ToText();
  text.erase(std::remove(text.begin(), text.end(), '.'), text.end());
  text += "e-" + std::to_string(decimal.scale());
  const double result = type == Type::kReal ? std::strtof(text.c_str(), nullptr) : std::strtod(text.c_str(), nullptr);
  Require(!std::isinf(result) && (result != 0 || decimal.zero()), sqlstate::kOutOfRange,
          "value is out of range for a floating-point type");
  return result;
}

Datum FromFloat(double value, Type type, Arena& arena) {
  if (!std::isfinite(value) || value == 0) {
    return FromStandIn(value);
  }
  const int fraction = (type == Type::kReal ? FLT_DIG : DBL_DIG) - 1;
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), "%.*e", fraction, value);
  int64_t coefficient = 0;
  const char* at = text.data();
  for (; *at != 'e'; at++) {
    if (*at >= '0' && *at <= '9') {
      coefficient = coefficient * 10 + (*at - '0');
    }
  }
  int scale = fraction - static_cast<int>(std::strtol(at + 1, nullptr, 10));
  for (; coefficient % 10 == 0; coefficient /= 10) {
    scale--;
  }
  return Of(value < 0 ? -coefficient : coefficient, scale, arena);
}

Buffer ToText(const Datum& value) {
  if (IsFinite(value)) {
    return Unpack(value).ToText();
  }
  if (std::isnan(StandIn(value))) {
    return "NaN";
  }
  return StandIn(value) > 0 ? "Infinity" : "-Infinity";
}

}  // namespace fedb::numeric
