#pragma once

#include "exec/functions.h"

// What the tables of scalar functions are written with.
namespace fedb::functions {

using Args = const Datum*;

constexpr Type kBoolean = Type::kBoolean;
constexpr Type kSmallint = Type::kSmallint;
constexpr Type kInteger = Type::kInteger;
constexpr Type kBigint = Type::kBigint;
constexpr Type kReal = Type::kReal;
constexpr Type kDouble = Type::kDouble;
constexpr Type kNumeric = Type::kNumeric;
constexpr Type kChar = Type::kChar;
constexpr Type kText = Type::kText;
constexpr Type kBytea = Type::kBytea;
constexpr Type kUuid = Type::kUuid;
constexpr Type kDate = Type::kDate;
constexpr Type kTime = Type::kTime;
constexpr Type kTimestamp = Type::kTimestamp;
constexpr Type kTimestamptz = Type::kTimestamptz;
constexpr Type kInterval = Type::kInterval;
constexpr Type kZone = Type::kBytea;
constexpr Type kPattern = Type::kBytea;

inline Datum Of(Bytes text) { return Datum::Of(text); }
inline Datum Of(int64_t integer) { return Datum::Integer(integer); }

template <typename Table>
const ScalarFunction* FindIn(const Table& table, const Expr& call) {
  for (const ScalarFunction& function : table) {
    if (function.op == call.op && function.result == call.type &&
        std::equal(call.operands.begin(), call.operands.end(), function.types.begin(),
                   function.types.begin() + function.count,
                   [](const Expr& operand, Type type) { return operand.type == type; })) {
      return &function;
    }
  }
  return nullptr;
}

const ScalarFunction* FindMath(const Expr& call);
const ScalarFunction* FindText(const Expr& call);

}  // namespace fedb::functions
