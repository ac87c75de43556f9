#pragma once

#include "base/arena.h"
#include "value/datum.h"

// Values to and from PostgreSQL's binary formats, and the form that the store keeps.
namespace fedb {

// Validates untrusted bytes. The result may point into them.
Datum DecodeValue(Type type, Bytes binary, Arena& arena);

void AppendValue(Type type, const Datum& value, Buffer& out);

// A value after its length, or -1 for NULL.
void AppendField(Type type, const Datum& value, Buffer& out);

// The store keeps the binary format, except that most numerics are packed into one word, which is quicker to read.
Bytes ToStored(Type type, const Datum& value, Buffer& scratch);

// Trusts the bytes. The result may point into them.
inline Datum FromStored(Type type, Bytes stored) {
  const char* at = stored.data();
  switch (type) {
    case Type::kBoolean:
      return Datum::Boolean(*at != 0);
    case Type::kSmallint:
      return Datum::Integer(Load<int16_t>(at));
    case Type::kInteger:
    case Type::kDate:
      return Datum::Integer(Load<int32_t>(at));
    case Type::kBigint:
    case Type::kTime:
    case Type::kTimestamp:
    case Type::kTimestamptz:
      return Datum::Integer(Load<int64_t>(at));
    case Type::kReal: {
      const auto bits = Load<uint32_t>(at);
      return Datum::Real(LoadNative<float>(&bits));
    }
    case Type::kDouble: {
      const auto bits = Load<uint64_t>(at);
      return Datum::Real(LoadNative<double>(&bits));
    }
    case Type::kNumeric:
      if (stored.size() == sizeof(int64_t)) {
        const auto word = LoadNative<int64_t>(at);
        return {{word >> 8}, 0, static_cast<uint8_t>(word), false, false};
      }
      if (stored.size() == sizeof(int64_t) + 2) {
        return {{LoadNative<int64_t>(at)}, 0, static_cast<uint8_t>(at[sizeof(int64_t)]), false, false};
      }
      return Datum::Of({at, stored.size() - 1});
    default:
      return Datum::Of(stored);
  }
}

// A copy that lives as long as the arena.
inline Datum Retain(const Datum& value, Arena& arena) {
  return value.has_bytes ? Datum::Of(arena.Copy(value.bytes())) : value;
}

}  // namespace fedb
