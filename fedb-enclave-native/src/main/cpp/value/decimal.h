#pragma once

#include <vector>

#include "base/bytes.h"

namespace fedb {

__extension__ using Int128 = __int128;

// PostgreSQL's binary format of a numeric: this header, then base-10000 digits, the most significant first.
struct NumericHeader {
  static constexpr size_t kSize = 8;
  static constexpr int kBase = 10000;
  static constexpr int kMaxScale = 0x3FFF;
  static constexpr uint16_t kPositive = 0x0000;
  static constexpr uint16_t kNegative = 0x4000;
  static constexpr uint16_t kNan = 0xC000;
  static constexpr uint16_t kInfinity = 0xD000;
  static constexpr uint16_t kMinusInfinity = 0xF000;

  uint16_t digits;
  int16_t weight;
  uint16_t sign;
  uint16_t scale;

  static NumericHeader Of(Bytes binary) {
    const char* at = binary.data();
    return {Load<uint16_t>(at), Load<int16_t>(at + 2), Load<uint16_t>(at + 4), Load<uint16_t>(at + 6)};
  }

  static int Digit(Bytes binary, size_t index) { return Load<uint16_t>(binary.data() + kSize + 2 * index); }

  bool finite() const { return sign == kPositive || sign == kNegative; }

  void Write(char* at) const {
    Store(at, digits);
    Store(at + 2, weight);
    Store(at + 4, sign);
    Store(at + 6, scale);
  }
};

// A finite decimal of any size, with the number of fractional digits that it is displayed with.
class Decimal {
 public:
  Decimal() = default;
  Decimal(Int128 coefficient, int scale);

  // Takes a well-formed finite numeric, and drops digits that its scale hides.
  static Decimal FromBinary(Bytes binary);

  // Takes the decimal digits of a whole number, the most significant first.
  static Decimal FromDigits(Bytes digits);

  // Fails if the value is beyond the format's range.
  Buffer ToBinary() const;
  Buffer ToText() const;

  bool zero() const { return digits_.empty(); }
  int scale() const { return scale_; }

  // The n for which 10^(n-1) <= |x| < 10^n, given that x is not zero.
  int Magnitude() const;

  // Up to so many of the first base-10000 digits, with the sign, and the power of ten that they are to be multiplied
  // by.
  std::pair<double, int> Leading(int count) const;

  Decimal Negated() const;

  // Halves go away from zero. A negative scale rounds to tens, hundreds and so on.
  Decimal Rounded(int scale) const;
  Decimal Truncated(int scale) const;

  // Of a value that is not negative, with the scale that PostgreSQL chooses.
  Decimal SquareRoot() const;

  // The quotient, cut off after so many fractional base-10000 digits.
  static Decimal Quotient(const Decimal& a, const Decimal& b, int fraction);

  friend int Compare(const Decimal& a, const Decimal& b);
  friend Decimal operator+(const Decimal& a, const Decimal& b);
  friend Decimal operator*(const Decimal& a, const Decimal& b);

  // The divisor is not zero. The quotient has the scale that PostgreSQL chooses.
  friend Decimal operator/(const Decimal& a, const Decimal& b);
  friend Decimal operator%(const Decimal& a, const Decimal& b);

 private:
  static int CompareMagnitudes(const Decimal& a, const Decimal& b);

  int end() const { return exponent_ + static_cast<int>(digits_.size()); }
  int DigitAt(int power) const { return power >= exponent_ && power < end() ? digits_[power - exponent_] : 0; }
  void Truncate(int scale);
  void Trim();

  // Base 10000, the least significant first, with no zero at either end.
  std::vector<int32_t> digits_;
  int exponent_ = 0;  // The power of 10000 of the first digit.
  int scale_ = 0;
  bool negative_ = false;
};

}  // namespace fedb
