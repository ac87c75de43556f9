#include "exec/kernels.h"
#include "value/datetime.h"

namespace fedb {
namespace {

void RequireDivisor(bool nonzero) { Require(nonzero, sqlstate::kDivisionByZero, "division by zero"); }

void IntegerArithmetic(Op op, Type type, const StrictCall& call) {
  const auto apply = [&](auto function) {
    call.MapPairs([&](const Datum& a, const Datum& b) { return CheckedInteger(type, function(a.integer, b.integer)); });
  };
  switch (op) {
    case Op::kAdd:
      return apply([](Int128 a, Int128 b) { return a + b; });
    case Op::kSubtract:
      return apply([](Int128 a, Int128 b) { return a - b; });
    case Op::kMultiply:
      return apply([](Int128 a, Int128 b) { return a * b; });
    case Op::kDivide:
      return apply([](int64_t a, int64_t b) {
        RequireDivisor(b != 0);
        return b == -1 ? -Int128{a} : Int128{a / b};
      });
    default:
      return apply([](int64_t a, int64_t b) {
        RequireDivisor(b != 0);
        return b == -1 ? 0 : a % b;
      });
  }
}

// A double has more than twice a real's digits, so rounding twice gives what arithmetic on reals would.
double RoundToType(Type type, double value) { return type == Type::kReal ? static_cast<float>(value) : value; }

double MultiplyFloats(Type type, double a, double b) {
  const double product = RoundToType(type, a * b);
  CheckFloatOverflow(std::isinf(product) && !std::isinf(a) && !std::isinf(b));
  CheckFloatUnderflow(product == 0 && a != 0 && b != 0);
  return product;
}

double DivideFloats(Type type, double a, double b) {
  RequireDivisor(b != 0 || std::isnan(a));
  const double quotient = RoundToType(type, a / b);
  CheckFloatOverflow(std::isinf(quotient) && !std::isinf(a));
  CheckFloatUnderflow(quotient == 0 && a != 0 && !std::isinf(b));
  return quotient;
}

void FloatArithmetic(Op op, Type type, const StrictCall& call) {
  const auto apply = [&](auto function) {
    call.MapPairs([&](const Datum& a, const Datum& b) { return Datum::Real(function(a.real, b.real)); });
  };
  switch (op) {
    case Op::kAdd:
      return apply([&](double a, double b) { return AddFloats(type, a, b); });
    case Op::kSubtract:
      return apply([&](double a, double b) { return AddFloats(type, a, -b); });
    case Op::kMultiply:
      return apply([&](double a, double b) { return MultiplyFloats(type, a, b); });
    default:
      return apply([&](double a, double b) { return DivideFloats(type, a, b); });
  }
}

template <Datum (*Function)(const Datum&, const Datum&, Arena&)>
void MapNumerics(const StrictCall& call) {
  call.MapPairs([&](const Datum& a, const Datum& b) { return Function(a, b, call.arena); });
}

void NumericArithmetic(Op op, const StrictCall& call) {
  switch (op) {
    case Op::kAdd:
      return MapNumerics<numeric::Add>(call);
    case Op::kSubtract:
      return MapNumerics<numeric::Subtract>(call);
    case Op::kMultiply:
      return MapNumerics<numeric::Multiply>(call);
    case Op::kDivide:
      return MapNumerics<numeric::Divide>(call);
    default:
      return MapNumerics<numeric::Modulo>(call);
  }
}

int64_t DateArithmetic(const Expr& expr, int64_t a, int64_t b) {
  if (expr.type == Type::kInteger) {
    return datetime::DaysBetween(b, a);
  }
  if (expr.operands[1].type == Type::kDate) {
    return datetime::AddDays(b, a);
  }
  return datetime::AddDays(a, expr.op == Op::kAdd ? b : -b);
}

}  // namespace

Datum CheckedInteger(Type type, Int128 value) {
  if (type == Type::kSmallint) {
    Require(value == static_cast<int16_t>(value), sqlstate::kOutOfRange, "smallint out of range");
  } else if (type == Type::kInteger) {
    Require(value == static_cast<int32_t>(value), sqlstate::kOutOfRange, "integer out of range");
  } else {
    Require(value == static_cast<int64_t>(value), sqlstate::kOutOfRange, "bigint out of range");
  }
  return Datum::Integer(static_cast<int64_t>(value));
}

void CheckFloatOverflow(bool overflowed) {
  Require(!overflowed, sqlstate::kOutOfRange, "value out of range: overflow");
}

void CheckFloatUnderflow(bool underflowed) {
  Require(!underflowed, sqlstate::kOutOfRange, "value out of range: underflow");
}

double AddFloats(Type type, double a, double b) {
  const double sum = RoundToType(type, a + b);
  CheckFloatOverflow(std::isinf(sum) && !std::isinf(a) && !std::isinf(b));
  return sum;
}

void ApplyArithmetic(const Expr& expr, const StrictCall& call) {
  if (expr.type == Type::kDate || expr.operands[0].type == Type::kDate) {
    call.MapPairs(
        [&](const Datum& a, const Datum& b) { return Datum::Integer(DateArithmetic(expr, a.integer, b.integer)); });
  } else if (IsInteger(expr.type)) {
    IntegerArithmetic(expr.op, expr.type, call);
  } else if (IsFloat(expr.type)) {
    FloatArithmetic(expr.op, expr.type, call);
  } else {
    NumericArithmetic(expr.op, call);
  }
}

void ApplySign(const Expr& expr, const StrictCall& call) {
  const bool negate = expr.op == Op::kNegate;
  if (IsInteger(expr.type)) {
    call.Map(
        [&](const Datum& a) { return negate || a.integer < 0 ? CheckedInteger(expr.type, -Int128{a.integer}) : a; });
  } else if (IsFloat(expr.type)) {
    call.Map([&](const Datum& a) { return Datum::Real(negate ? -a.real : std::fabs(a.real)); });
  } else {
    call.Map([&](const Datum& a) { return negate ? numeric::Negate(a, call.arena) : numeric::Abs(a, call.arena); });
  }
}

}  // namespace fedb
