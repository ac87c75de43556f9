#include "exec/kernels.h"

#include "collation/collation.h"
#include "exec/functions.h"

namespace fedb {
namespace {

// Bit 0 stands for less, bit 1 for equal and bit 2 for greater.
unsigned AcceptedOrders(Op op) {
  switch (op) {
    case Op::kEqual:
      return 0b010;
    case Op::kLess:
      return 0b001;
    case Op::kLessOrEqual:
      return 0b011;
    case Op::kGreater:
      return 0b100;
    case Op::kGreaterOrEqual:
      return 0b110;
    default:
      return 0b101;
  }
}

void ApplyComparison(const Expr& expr, const StrictCall& call) {
  const unsigned accepted = AcceptedOrders(expr.op);
  WithComparison(expr.operands[0].type, [&](auto compare) {
    call.MapPairs(
        [&](const Datum& a, const Datum& b) { return Datum::Integer(accepted >> (Order(compare(a, b), 0) + 1) & 1); });
  });
  if (expr.op == Op::kDistinct) {
    for (const Row row : call.chunk) {
      if (call.out[row].null) {
        call.out[row] = Datum::Boolean(call.operands[0][row].null != call.operands[1][row].null);
      }
    }
  }
}

void ApplyLike(const Expr& expr, const StrictCall& call) {
  const bool constant = expr.operands[1].constant && expr.operands[2].constant;
  std::optional<text::LikePattern> compiled;
  for (const Row row : call.chunk) {
    const Datum& subject = call.operands[0][row];
    const Datum& pattern = call.operands[1][row];
    const Datum& escape = call.operands[2][row];
    call.out[row] = Datum::Null();
    if (pattern.null || escape.null) {
      continue;
    }
    if (!compiled || !constant) {
      compiled.emplace(Unpadded(expr.operands[1].type, pattern), Unpadded(expr.operands[2].type, escape));
    }
    if (!subject.null) {
      call.out[row] = Datum::Boolean(compiled->Matches(subject.bytes()));
    }
  }
}

Datum Concatenate(const Expr& expr, const StrictCall& call, Row row) {
  constexpr size_t kMaxText = (size_t{1} << 30) - 1;
  const size_t count = expr.operands.size();
  size_t size = 0;
  for (size_t i = 0; i < count; i++) {
    if (call.operands[i][row].null) {
      return Datum::Null();
    }
    size += call.operands[i][row].size;
  }
  Require(size <= kMaxText, sqlstate::kLimitExceeded, "a text cannot reach 1 GB");
  char* const text = call.arena.Allocate<char>(size);
  size = 0;
  for (size_t i = 0; i < count; i++) {
    const Bytes part = Unpadded(expr.operands[i].type, call.operands[i][row]);
    CopyBytes(text + size, part);
    size += part.size();
  }
  return Datum::Of({text, size});
}

void ApplyCaseChange(const Expr& expr, const StrictCall& call) {
  const auto to = expr.op == Op::kUpper ? collation::Case::kUpper : collation::Case::kLower;
  call.Map([&](const Datum& value) {
    return Datum::Of(collation::ChangeCase(Unpadded(expr.operands[0].type, value), to, expr.option, call.arena));
  });
}

void ApplySortKey(const Expr& expr, const StrictCall& call) {
  call.Map([&](const Datum& value) {
    return Datum::Of(collation::SortKey(Unpadded(expr.operands[0].type, value), expr.option, call.arena));
  });
}

// Of equal values the first is kept, which shows in a numeric's scale.
void ApplyExtreme(const Expr& expr, const StrictCall& call) {
  const int better = expr.op == Op::kGreatest ? 1 : -1;
  const auto compare = [&](const Datum& a, const Datum& b) {
    return expr.option == 0
               ? CompareValues(expr.type, a, b)
               : collation::Compare(Unpadded(expr.type, a), Unpadded(expr.type, b), expr.option, call.arena);
  };
  for (const Row row : call.chunk) {
    Datum& best = call.out[row] = Datum::Null();
    for (size_t i = 0; i < expr.operands.size(); i++) {
      const Datum& value = call.operands[i][row];
      if (best.null || (!value.null && Order(compare(value, best), 0) == better)) {
        best = value;
      }
    }
  }
}

void ApplyLength(Type type, const StrictCall& call) {
  call.Map([&](const Datum& value) {
    return Datum::Integer(static_cast<int64_t>(IsText(type) ? text::Length(Unpadded(type, value)) : value.size));
  });
}

}  // namespace

// Inlined, its frame would be paid at every level of a deep expression.
[[gnu::noinline]] void ApplyKernel(const Expr& expr, const StrictCall& call) {
  if (const ScalarFunction* function = FindFunction(expr)) {
    return function->Apply(call);
  }
  switch (expr.op) {
    case Op::kGreatest:
    case Op::kLeast:
      return ApplyExtreme(expr, call);
    case Op::kNot:
      return call.Map([](const Datum& value) { return Datum::Boolean(value.IsFalse()); });
    case Op::kIsNull:
      for (const Row row : call.chunk) {
        call.out[row] = Datum::Boolean(call.operands[0][row].null);
      }
      return;
    case Op::kLike:
      return ApplyLike(expr, call);
    case Op::kUpper:
    case Op::kLower:
      return ApplyCaseChange(expr, call);
    case Op::kSortKey:
      return ApplySortKey(expr, call);
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kModulo:
      return ApplyArithmetic(expr, call);
    case Op::kNegate:
    case Op::kAbs:
      return ApplySign(expr, call);
    case Op::kRound:
      return call.MapPairs([&](const Datum& a, const Datum& b) { return numeric::Round(a, b.integer, call.arena); });
    case Op::kConcat:
      for (const Row row : call.chunk) {
        call.out[row] = Concatenate(expr, call, row);
      }
      return;
    case Op::kLength:
      return ApplyLength(expr.operands[0].type, call);
    case Op::kCast:
      return ApplyCast(expr, call);
    case Op::kFit:
    case Op::kTruncate:
      return ApplyModifier(expr, call);
    default:
      return ApplyComparison(expr, call);
  }
}

}  // namespace fedb
