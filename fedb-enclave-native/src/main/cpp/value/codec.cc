#include "value/codec.h"

#include "value/datetime.h"
#include "value/numeric.h"
#include "value/text.h"

namespace fedb {

Datum DecodeValue(Type type, Bytes binary, Arena& arena) {
  if (type == Type::kNumeric) {
    return numeric::Decode(binary, arena);
  }
  Require(WidthOf(type) == 0 || WidthOf(type) == binary.size(), sqlstate::kInvalidBinary,
          "incorrect binary data format");
  const Datum value = FromStored(type, binary);
  if (IsText(type)) {
    text::Validate(binary);
  } else if (type == Type::kDate && !datetime::IsInfiniteDate(value.integer)) {
    datetime::CheckFiniteDate(value.integer);
  } else if (type == Type::kTime) {
    datetime::CheckTime(value.integer);
  } else if (type == Type::kTimestamp || type == Type::kTimestamptz) {
    datetime::CheckTimestamp(value.integer);
  }
  return value;
}

void AppendValue(Type type, const Datum& value, Buffer& out) {
  if (value.has_bytes) {
    out += value.bytes();
  } else if (type == Type::kNumeric) {
    numeric::Scratch scratch;
    out += numeric::Binary(value, scratch);
  } else if (type == Type::kReal) {
    const auto real = static_cast<float>(value.real);
    Append(out, LoadNative<uint32_t>(&real));
  } else if (type == Type::kDouble) {
    Append(out, LoadNative<uint64_t>(&value.real));
  } else {
    std::array<char, sizeof(int64_t)> bytes{};
    Store(bytes.data(), value.integer);
    out += View(bytes).substr(bytes.size() - WidthOf(type));
  }
}

void AppendField(Type type, const Datum& value, Buffer& out) {
  if (value.null) {
    Append<int32_t>(out, -1);
  } else {
    AppendSized(out, [&] { AppendValue(type, value, out); });
  }
}

Bytes ToStored(Type type, const Datum& value, Buffer& scratch) {
  scratch.clear();
  if (type != Type::kNumeric) {
    if (value.has_bytes) {
      return value.bytes();
    }
    AppendValue(type, value, scratch);
  } else if (value.has_bytes) {
    // The extra byte makes the length odd, which tells this form from the two below.
    scratch.append(value.bytes()).push_back('\0');
  } else if (int64_t word = 0; !__builtin_mul_overflow(value.integer, 256, &word)) {
    scratch.resize(sizeof(word));
    StoreNative(scratch.data(), word | value.scale);
  } else {
    scratch.assign(sizeof(word) + 2, static_cast<char>(value.scale));
    StoreNative(scratch.data(), value.integer);
  }
  return scratch;
}

}  // namespace fedb
