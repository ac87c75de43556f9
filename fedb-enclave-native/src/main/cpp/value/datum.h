#pragma once

#include "base/bytes.h"

namespace fedb {

// The codes of io.fedb.protocol.Type. They are stored in the log.
enum class Type : uint8_t {
  kBoolean,
  kSmallint,
  kInteger,
  kBigint,
  kReal,
  kDouble,
  kNumeric,
  kChar,
  kVarchar,
  kText,
  kBytea,
  kUuid,
  kDate,
  kTime,
  kTimestamp,
  kTimestamptz,
  kOpaque,
  kInterval,
};

// Validates a code. VARCHAR becomes TEXT, which it differs from only by its modifier.
inline Type TypeOf(int code) {
  Require(code >= 0 && code <= static_cast<int>(Type::kInterval), sqlstate::kProtocolViolation, "unknown type");
  const auto type = static_cast<Type>(code);
  return type == Type::kVarchar ? Type::kText : type;
}

constexpr bool IsInteger(Type type) { return type >= Type::kSmallint && type <= Type::kBigint; }
constexpr bool IsFloat(Type type) { return type == Type::kReal || type == Type::kDouble; }
constexpr bool IsNumber(Type type) { return type >= Type::kSmallint && type <= Type::kNumeric; }
constexpr bool IsText(Type type) { return type >= Type::kChar && type <= Type::kText; }

// The size of the binary format, or 0 if it varies.
constexpr size_t WidthOf(Type type) {
  switch (type) {
    case Type::kBoolean:
      return 1;
    case Type::kSmallint:
      return 2;
    case Type::kInteger:
    case Type::kReal:
    case Type::kDate:
      return 4;
    case Type::kBigint:
    case Type::kDouble:
    case Type::kTime:
    case Type::kTimestamp:
    case Type::kTimestamptz:
      return 8;
    case Type::kUuid:
    case Type::kInterval:
      return 16;
    default:
      return 0;
  }
}

// One value of a type that is known from elsewhere. It does not own the bytes that it points to.
struct Datum {
  union {
    int64_t integer;  // Also booleans, dates, times, and the coefficient of a small numeric.
    double real;
    const char* data;
  };
  uint32_t size;
  uint8_t scale;  // Of a small numeric.
  bool has_bytes;
  bool null;

  static constexpr Datum Null() { return {{0}, 0, 0, false, true}; }
  static constexpr Datum Integer(int64_t value) { return {{value}, 0, 0, false, false}; }
  static constexpr Datum Boolean(bool value) { return Integer(value ? 1 : 0); }

  static Datum Real(double value) {
    Datum datum = Integer(0);
    datum.real = value;
    return datum;
  }

  static Datum Of(Bytes bytes) {
    Datum datum{{0}, static_cast<uint32_t>(bytes.size()), 0, true, false};
    datum.data = bytes.data();
    return datum;
  }

  Bytes bytes() const { return {data, size}; }
  bool IsTrue() const { return !null && integer != 0; }
  bool IsFalse() const { return !null && integer == 0; }
};

template <typename T>
int Order(T a, T b) {
  return static_cast<int>(a > b) - static_cast<int>(a < b);
}

}  // namespace fedb
