#include "value/order.h"

namespace fedb {
namespace {

constexpr uint64_t kSignBit = uint64_t{1} << 63;

uint64_t FloatKey(double value) {
  if (std::isnan(value)) {
    return UINT64_MAX;
  }
  const auto bits = LoadNative<uint64_t>(&value);
  return value < 0 ? ~bits : bits | kSignBit;
}

enum class NumericRank : uint8_t { kMinusInfinity, kNegative, kZero, kPositive, kInfinity, kNan };

NumericRank RankOf(const NumericHeader& header) {
  switch (header.sign) {
    case NumericHeader::kMinusInfinity:
      return NumericRank::kMinusInfinity;
    case NumericHeader::kNegative:
      return NumericRank::kNegative;
    case NumericHeader::kInfinity:
      return NumericRank::kInfinity;
    case NumericHeader::kNan:
      return NumericRank::kNan;
    default:
      return header.digits == 0 ? NumericRank::kZero : NumericRank::kPositive;
  }
}

void AppendNumericKey(const Datum& value, Buffer& out) {
  numeric::Scratch scratch;
  const Bytes binary = numeric::Binary(value, scratch);
  const auto header = NumericHeader::Of(binary);
  out += static_cast<char>(RankOf(header));
  if (header.digits == 0) {
    return;
  }
  const size_t start = out.size();
  Append(out, static_cast<uint16_t>(header.weight + 0x8000));
  for (size_t i = 0; i < header.digits; i++) {
    Append(out, static_cast<uint16_t>(NumericHeader::Digit(binary, i) + 1));
  }
  Append<uint16_t>(out, 0);
  if (header.sign == NumericHeader::kNegative) {
    InvertKey(out, start);
  }
}

void AppendByteaKey(Bytes bytes, Buffer& out) {
  for (const char byte : bytes) {
    out += byte;
    if (byte == 0) {
      out += '\xFF';
    }
  }
  Append<uint16_t>(out, 0);
}

}  // namespace

void AppendKey(Type type, const Datum& value, Buffer& out, KeyOrder order) {
  if (value.null) {
    out += order.nulls_first ? kKeyOfFirstNull : kKeyOfLastNull;
    return;
  }
  out += kKeyOfValue;
  const size_t start = out.size();
  if (IsText(type)) {
    out += type == Type::kChar ? text::TrimPadding(value.bytes()) : value.bytes();
    out += '\0';
  } else if (type == Type::kNumeric) {
    AppendNumericKey(value, out);
  } else if (type == Type::kBytea) {
    AppendByteaKey(value.bytes(), out);
  } else if (type == Type::kUuid) {
    out += value.bytes();
  } else if (type == Type::kInterval) {
    const Int128 span = datetime::SpanOf(value);
    Append(out, static_cast<uint64_t>(span >> 64) ^ kSignBit);
    Append(out, static_cast<uint64_t>(span));
  } else {
    Append(out, IsFloat(type) ? FloatKey(value.real) : static_cast<uint64_t>(value.integer) ^ kSignBit);
  }
  if (order.descending) {
    InvertKey(out, start);
  }
}

}  // namespace fedb
