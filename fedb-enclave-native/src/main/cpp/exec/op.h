#pragma once

#include <cstdint>

namespace fedb {

// The constants of io.fedb.protocol.program.Op, which says what each means, in the same order.
enum class Op : uint8_t {
  kAnd,
  kOr,
  kNot,
  kIsNull,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kDistinct,
  kIn,
  kLike,
  kUpper,
  kLower,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kModulo,
  kNegate,
  kAbs,
  kRound,
  kConcat,
  kLength,
  kCoalesce,
  kCase,
  kCast,
  kFit,
  kTruncate,
  kSortKey,
};

constexpr Op kLastOp = Op::kSortKey;

}  // namespace fedb
