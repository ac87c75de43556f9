#include "exec/kernels.h"
#include "value/datetime.h"

namespace fedb {
namespace {

// What PostgreSQL adds to the modifiers of text and numeric types.
constexpr int32_t kModifierOffset = 4;

void CastToInteger(Type from, Type to, const StrictCall& call) {
  if (IsFloat(from)) {
    call.Map([&](const Datum& a) {
      return CheckedInteger(to, std::fabs(a.real) < 0x1p64 ? static_cast<Int128>(std::rint(a.real)) : kBeyondIntegers);
    });
  } else if (from == Type::kNumeric) {
    call.Map([&](const Datum& a) {
      const auto integer = numeric::ToInteger(a, call.arena);
      return CheckedInteger(to, integer ? *integer : kBeyondIntegers);
    });
  } else {
    call.Map([&](const Datum& a) { return CheckedInteger(to, a.integer); });
  }
}

double FloatOf(Type from, Type to, const Datum& value) {
  if (from == Type::kNumeric) {
    return numeric::ToFloat(value, to);
  }
  if (IsInteger(from)) {
    return to == Type::kReal ? static_cast<float>(value.integer) : static_cast<double>(value.integer);
  }
  if (to == Type::kDouble) {
    return value.real;
  }
  const auto narrow = static_cast<float>(value.real);
  CheckFloatOverflow(std::isinf(narrow) && !std::isinf(value.real));
  CheckFloatUnderflow(narrow == 0 && value.real != 0);
  return narrow;
}

Bytes TextOf(Type from, const Datum& value, Arena& arena) {
  if (IsText(from)) {
    return Unpadded(from, value);
  }
  if (from == Type::kBoolean) {
    return value.IsTrue() ? "true" : "false";
  }
  return arena.Copy(from == Type::kNumeric ? numeric::ToText(value) : std::to_string(value.integer));
}

Datum DatetimeOf(Type to, int64_t value) {
  if (to == Type::kTime) {
    return datetime::IsInfiniteTimestamp(value) ? Datum::Null() : Datum::Integer(datetime::TimeOf(value));
  }
  return Datum::Integer(to == Type::kDate ? datetime::DateOf(value) : datetime::Midnight(value));
}

Bytes FitText(const Expr& expr, Bytes value, Arena& arena) {
  const size_t limit = expr.option - kModifierOffset;
  const bool padded = expr.type == Type::kChar;
  const Bytes kept = text::Prefix(value, limit);
  if (expr.op == Op::kFit && !text::TrimPadding(value.substr(kept.size())).empty()) {
    Fail(sqlstate::kStringTooLong,
         Buffer("value too long for type character") + (padded ? "(" : " varying(") + std::to_string(limit) + ")");
  }
  const size_t padding = padded ? limit - text::Length(kept) : 0;
  if (padding == 0) {
    return kept;
  }
  char* const filled = arena.Allocate<char>(kept.size() + padding);
  CopyBytes(filled, kept);
  std::memset(filled + kept.size(), ' ', padding);
  return {filled, kept.size() + padding};
}

void ApplyIdentity(const StrictCall& call) {
  call.Map([](const Datum& a) { return a; });
}

}  // namespace

void ApplyCast(const Expr& expr, const StrictCall& call) {
  const Type from = expr.operands[0].type;
  const Type to = expr.type;
  if (from == to) {
    ApplyIdentity(call);
  } else if (IsInteger(to)) {
    CastToInteger(from, to, call);
  } else if (IsFloat(to)) {
    call.Map([&](const Datum& a) { return Datum::Real(FloatOf(from, to, a)); });
  } else if (to == Type::kNumeric) {
    call.Map([&](const Datum& a) {
      return IsFloat(from) ? numeric::FromFloat(a.real, from, call.arena) : numeric::Small(a.integer, 0);
    });
  } else if (IsText(to)) {
    call.Map([&](const Datum& a) { return Datum::Of(TextOf(from, a, call.arena)); });
  } else if (to == Type::kBoolean) {
    call.Map([](const Datum& a) { return Datum::Boolean(a.integer != 0); });
  } else {
    call.Map([&](const Datum& a) { return DatetimeOf(to, a.integer); });
  }
}

size_t LargestStored(const Expr& expr) {
  constexpr size_t kLongestCharacter = 4;
  // So many digits fit the form of one word, which only NaN exceeds, by a byte.
  constexpr size_t kDigitsInWord = 16;
  constexpr size_t kSmallNumeric = sizeof(int64_t) + 2;
  if (expr.kind == Expr::Kind::kNull) {
    return 0;
  }
  if (expr.kind != Expr::Kind::kCall || expr.op != Op::kFit || expr.option < kModifierOffset) {
    return SIZE_MAX;
  }
  const size_t modifier = expr.option - kModifierOffset;
  if (IsText(expr.type)) {
    return modifier * kLongestCharacter;
  }
  // A negative scale reads as a large one.
  if (std::max(modifier >> 16, modifier & 0xFFFF) > numeric::kMaxSmallScale) {
    return SIZE_MAX;
  }
  return modifier >> 16 <= kDigitsInWord ? sizeof(int64_t) + 1 : kSmallNumeric;
}

void ApplyModifier(const Expr& expr, const StrictCall& call) {
  const Type type = expr.type;
  if (IsText(type) && expr.option >= kModifierOffset) {
    call.Map([&](const Datum& a) { return Datum::Of(FitText(expr, a.bytes(), call.arena)); });
  } else if (type == Type::kNumeric && expr.option >= kModifierOffset) {
    // The precision is in the upper half, and the scale is a signed number of 11 bits.
    const int32_t modifier = expr.option - kModifierOffset;
    const int scale = ((modifier & 0x7FF) ^ 0x400) - 0x400;
    call.Map([&](const Datum& a) { return numeric::Fit(a, modifier >> 16, scale, call.arena); });
  } else if (type >= Type::kTime && type <= Type::kTimestamptz && expr.option >= 0) {
    call.Map([&](const Datum& a) {
      const int64_t rounded = datetime::RoundSeconds(a.integer, expr.option);
      // Rounding up from the last instant would give a value that PostgreSQL and the log cannot read back.
      datetime::CheckTimestamp(rounded);
      return Datum::Integer(rounded);
    });
  } else {
    ApplyIdentity(call);
  }
}

}  // namespace fedb
