#include "value/decimal.h"

#include "value/datum.h"

namespace fedb {
namespace {

using Digits = std::vector<int32_t>;

constexpr int kBase = NumericHeader::kBase;
constexpr int kSignificantDigits = 16;
constexpr int kMaxQuotientScale = 1000;
constexpr std::array<int, 4> kWithinDigit{1, 10, 100, 1000};

// The base-10000 digit that holds a power of ten, and that power's value inside it.
int DigitOfPower(int power) { return (power - (power & 3)) / 4; }
int UnitOfPower(int power) { return kWithinDigit[power & 3]; }

// Always adds a digit at the top.
void MultiplyBy(Digits& digits, int factor) {
  int carry = 0;
  for (int32_t& digit : digits) {
    carry += digit * factor;
    digit = carry % kBase;
    carry /= kBase;
  }
  digits.push_back(carry);
}

// Adds factor * divisor to the digits from `at` on, where the topmost takes the carry and may go negative.
void AddMultiple(Digits& digits, size_t at, const Digits& divisor, int factor) {
  int carry = 0;
  for (const int32_t digit : divisor) {
    carry += digits[at] + factor * digit;
    const int low = (carry % kBase + kBase) % kBase;
    digits[at++] = low;
    carry = (carry - low) / kBase;
  }
  digits[at] += carry;
}

// Schoolbook division. With the divisor's top digit at least half the base, a guess is at most 2 too high.
Digits LongDivide(Digits rest, Digits divisor) {
  if (rest.size() < divisor.size()) {
    return {};
  }
  const int factor = kBase / (divisor.back() + 1);
  MultiplyBy(rest, factor);
  MultiplyBy(divisor, factor);
  divisor.pop_back();
  Digits quotient(rest.size() - divisor.size());
  for (size_t at = quotient.size(); at-- > 0;) {
    const size_t top = at + divisor.size();
    int guess = std::min(kBase - 1, (rest[top] * kBase + rest[top - 1]) / divisor.back());
    AddMultiple(rest, at, divisor, -guess);
    for (; rest[top] < 0; guess--) {
      AddMultiple(rest, at, divisor, 1);
    }
    quotient[at] = guess;
  }
  return quotient;
}

}  // namespace

Decimal::Decimal(Int128 coefficient, int scale)
    : exponent_(DigitOfPower(-scale)), scale_(std::max(scale, 0)), negative_(coefficient < 0) {
  for (; coefficient != 0; coefficient /= kBase) {
    digits_.push_back(std::abs(static_cast<int32_t>(coefficient % kBase)));
  }
  MultiplyBy(digits_, UnitOfPower(-scale));
  Trim();
}

Decimal Decimal::FromBinary(Bytes binary) {
  const auto header = NumericHeader::Of(binary);
  Decimal result;
  result.digits_.resize(header.digits);
  for (size_t i = 0; i < header.digits; i++) {
    result.digits_[header.digits - 1 - i] = NumericHeader::Digit(binary, i);
  }
  result.exponent_ = header.weight + 1 - header.digits;
  result.negative_ = header.sign == NumericHeader::kNegative;
  result.Truncate(header.scale);
  return result;
}

Decimal Decimal::FromDigits(Bytes digits) {
  Decimal result;
  result.digits_.resize(digits.size() / 4 + 1);
  for (size_t power = 0; power < digits.size(); power++) {
    result.digits_[power / 4] += (digits[digits.size() - 1 - power] - '0') * kWithinDigit[power % 4];
  }
  result.Trim();
  return result;
}

Buffer Decimal::ToBinary() const {
  const int weight = zero() ? 0 : end() - 1;
  Require(weight <= INT16_MAX && scale_ <= NumericHeader::kMaxScale, sqlstate::kOutOfRange,
          "value overflows numeric format");
  Buffer binary(NumericHeader::kSize, '\0');
  NumericHeader{static_cast<uint16_t>(digits_.size()), static_cast<int16_t>(weight),
                negative_ ? NumericHeader::kNegative : NumericHeader::kPositive, static_cast<uint16_t>(scale_)}
      .Write(binary.data());
  std::for_each(digits_.rbegin(), digits_.rend(), [&](int32_t digit) { Append(binary, static_cast<uint16_t>(digit)); });
  return binary;
}

Buffer Decimal::ToText() const {
  Buffer text = negative_ ? "-" : "";
  for (int power = zero() ? 0 : std::max(Magnitude() - 1, 0); power >= -scale_; power--) {
    if (power == -1) {
      text += '.';
    }
    text += static_cast<char>('0' + DigitAt(DigitOfPower(power)) / UnitOfPower(power) % 10);
  }
  return text;
}

int Decimal::Magnitude() const {
  const auto* above = std::upper_bound(kWithinDigit.begin(), kWithinDigit.end(), digits_.back());
  return 4 * (end() - 1) + static_cast<int>(above - kWithinDigit.begin());
}

std::pair<double, int> Decimal::Leading(int count) const {
  const int last = std::max(end() - count, exponent_);
  double leading = 0;
  for (int power = end(); power-- > last;) {
    leading = leading * kBase + DigitAt(power);
  }
  return {negative_ ? -leading : leading, 4 * last};
}

Decimal Decimal::Negated() const {
  Decimal result = *this;
  result.negative_ = !negative_ && !zero();
  return result;
}

Decimal Decimal::Rounded(int scale) const {
  Decimal result = 4 * exponent_ >= -scale ? *this : *this + Decimal(negative_ ? -5 : 5, scale + 1);
  result.Truncate(scale);
  return result;
}

Decimal Decimal::Truncated(int scale) const {
  Decimal result = *this;
  result.Truncate(scale);
  return result;
}

// Newton's method from above, with every step cut off, stops at the root cut off likewise.
Decimal Decimal::SquareRoot() const {
  const int weight = zero() ? 0 : end() - 1;
  const int scale = std::min(std::max(kSignificantDigits - (2 * weight + 1), scale_), kMaxQuotientScale);
  const int fraction = scale / 4 + 1;
  Decimal root(1, -2 * (weight + 1));
  for (;;) {
    Decimal next = Quotient(root + Quotient(*this, root, fraction), Decimal(2, 0), fraction);
    if (next.zero() || Compare(next, root) >= 0) {
      return root.Rounded(scale);
    }
    root = std::move(next);
  }
}

void Decimal::Truncate(int scale) {
  const int last = DigitOfPower(-scale);
  for (int power = exponent_; power <= last && power < end(); power++) {
    int32_t& digit = digits_[power - exponent_];
    digit -= power < last ? digit : digit % UnitOfPower(-scale);
  }
  scale_ = std::max(scale, 0);
  Trim();
}

void Decimal::Trim() {
  while (!digits_.empty() && digits_.back() == 0) {
    digits_.pop_back();
  }
  const auto first = std::find_if(digits_.begin(), digits_.end(), [](int32_t digit) { return digit != 0; });
  exponent_ += static_cast<int>(first - digits_.begin());
  digits_.erase(digits_.begin(), first);
  if (zero()) {
    exponent_ = 0;
    negative_ = false;
  }
}

int Decimal::CompareMagnitudes(const Decimal& a, const Decimal& b) {
  for (int power = std::max(a.end(), b.end()); power-- > std::min(a.exponent_, b.exponent_);) {
    if (a.DigitAt(power) != b.DigitAt(power)) {
      return Order(a.DigitAt(power), b.DigitAt(power));
    }
  }
  return 0;
}

int Compare(const Decimal& a, const Decimal& b) {
  const int order = a.negative_ == b.negative_ ? Decimal::CompareMagnitudes(a, b) : 1;
  return a.negative_ ? -order : order;
}

Decimal operator+(const Decimal& a, const Decimal& b) {
  const bool a_is_larger = Decimal::CompareMagnitudes(a, b) >= 0;
  const Decimal& larger = a_is_larger ? a : b;
  const Decimal& smaller = a_is_larger ? b : a;
  const int sign = a.negative_ == b.negative_ ? 1 : -1;
  Decimal sum;
  sum.exponent_ = std::min(a.exponent_, b.exponent_);
  sum.scale_ = std::max(a.scale_, b.scale_);
  sum.negative_ = larger.negative_;
  sum.digits_.resize(std::max(a.end(), b.end()) + 1 - sum.exponent_);
  int power = sum.exponent_;
  int carry = 0;
  for (int32_t& digit : sum.digits_) {
    const int total = carry + larger.DigitAt(power) + sign * smaller.DigitAt(power);
    carry = total < 0 ? -1 : total / kBase;
    digit = total - carry * kBase;
    power++;
  }
  sum.Trim();
  return sum;
}

Decimal operator*(const Decimal& a, const Decimal& b) {
  std::vector<int64_t> columns(a.digits_.size() + b.digits_.size());
  for (size_t i = 0; i < a.digits_.size(); i++) {
    for (size_t j = 0; j < b.digits_.size(); j++) {
      columns[i + j] += int64_t{a.digits_[i]} * b.digits_[j];
    }
  }
  Decimal product;
  product.digits_.reserve(columns.size());
  int64_t carry = 0;
  for (const int64_t column : columns) {
    carry += column;
    product.digits_.push_back(static_cast<int32_t>(carry % kBase));
    carry /= kBase;
  }
  product.exponent_ = a.exponent_ + b.exponent_;
  product.scale_ = a.scale_ + b.scale_;
  product.negative_ = a.negative_ != b.negative_;
  product.Trim();
  return product;
}

Decimal Decimal::Quotient(const Decimal& a, const Decimal& b, int fraction) {
  Digits dividend = a.digits_;
  Digits divisor = b.digits_;
  const int shift = a.exponent_ - b.exponent_ + fraction;
  Digits& shifted = shift >= 0 ? dividend : divisor;
  shifted.insert(shifted.begin(), std::abs(shift), 0);
  Decimal quotient;
  quotient.digits_ = LongDivide(std::move(dividend), std::move(divisor));
  quotient.exponent_ = -fraction;
  quotient.scale_ = 4 * fraction;
  quotient.negative_ = a.negative_ != b.negative_;
  quotient.Trim();
  return quotient;
}

Decimal operator/(const Decimal& a, const Decimal& b) {
  // PostgreSQL estimates the quotient's weight from the leading base-10000 digits.
  const int a_weight = a.zero() ? 0 : a.end() - 1;
  const int weight = a_weight - (b.end() - 1) - (a.DigitAt(a_weight) <= b.digits_.back() ? 1 : 0);
  const int scale = std::min(std::max({kSignificantDigits - 4 * weight, a.scale_, b.scale_}), kMaxQuotientScale);
  return Decimal::Quotient(a, b, scale / 4 + 1).Rounded(scale);
}

Decimal operator%(const Decimal& a, const Decimal& b) { return a + (Decimal::Quotient(a, b, 0) * b).Negated(); }

}  // namespace fedb
