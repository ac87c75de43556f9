#include "exec/typing.h"

#include "collation/collation.h"
#include "exec/functions.h"

namespace fedb {
namespace {

using Operands = std::vector<Expr>;

template <typename Test>
bool AllTypes(const Operands& operands, Test test) {
  return std::all_of(operands.begin(), operands.end(), [&](const Expr& operand) { return test(operand.type); });
}

bool AllOfType(const Operands& operands, Type type) {
  return AllTypes(operands, [&](Type other) { return other == type; });
}

// Integers of all widths are held alike, and so are floats.
bool AreComparable(const Operands& operands) {
  return (operands[0].type != Type::kOpaque && AllOfType(operands, operands[0].type)) ||
         AllTypes(operands, IsInteger) || AllTypes(operands, IsFloat);
}

bool IsArithmetic(Op op, Type result, Type a, Type b) {
  if (a == Type::kDate && b == Type::kDate) {
    return op == Op::kSubtract && result == Type::kInteger;
  }
  if (result == Type::kDate) {
    return ((op == Op::kAdd || op == Op::kSubtract) && a == Type::kDate && b == Type::kInteger) ||
           (op == Op::kAdd && a == Type::kInteger && b == Type::kDate);
  }
  return IsNumber(result) && a == result && b == result && !(op == Op::kModulo && IsFloat(result));
}

bool IsCastable(Type from, Type to) {
  const auto between = [&](Type a, Type b) { return (from == a && to == b) || (from == b && to == a); };
  if (IsText(to)) {
    return IsText(from) || IsInteger(from) || from == Type::kNumeric || from == Type::kBoolean;
  }
  return from == to || (IsNumber(from) && IsNumber(to)) || between(Type::kBoolean, Type::kInteger) ||
         between(Type::kDate, Type::kTimestamp) || (from == Type::kTimestamp && to == Type::kTime);
}

bool IsCase(const Operands& operands, Type type) {
  for (size_t i = 0; i + 1 < operands.size(); i += 2) {
    if (operands[i].type != Type::kBoolean || operands[i + 1].type != type) {
      return false;
    }
  }
  return operands.size() % 2 == 1 && operands.back().type == type;
}

bool IsUnary(const Expr& call, Type operand) {
  switch (call.op) {
    case Op::kNot:
      return call.type == Type::kBoolean && operand == Type::kBoolean;
    case Op::kIsNull:
      return call.type == Type::kBoolean;
    case Op::kUpper:
    case Op::kLower:
      return IsText(call.type) && IsText(operand) && collation::IsCaseRule(call.option);
    case Op::kSortKey:
      return call.type == Type::kBytea && IsText(operand) && collation::IsOrder(call.option);
    case Op::kNegate:
    case Op::kAbs:
      return IsNumber(operand) && call.type == operand;
    case Op::kLength:
      return call.type == Type::kInteger && (IsText(operand) || operand == Type::kBytea);
    case Op::kCast:
      return IsCastable(operand, call.type);
    case Op::kFit:
    case Op::kTruncate:
      return call.type == operand;
    default:
      return false;
  }
}

Type SumType(Type argument) {
  if (IsInteger(argument)) {
    return argument == Type::kBigint ? Type::kNumeric : Type::kBigint;
  }
  return argument;
}

}  // namespace

bool IsWellTyped(const Expr& call) {
  const Operands& operands = call.operands;
  const size_t count = operands.size();
  const bool predicate = call.type == Type::kBoolean;
  for (size_t i = 0; i < count; i++) {
    if (operands[i].array && (call.op != Op::kIn || i == 0)) {
      return false;
    }
  }
  if (FindFunction(call) != nullptr) {
    return true;
  }
  switch (call.op) {
    case Op::kAnd:
    case Op::kOr:
      return predicate && AllOfType(operands, Type::kBoolean);
    case Op::kEqual:
    case Op::kNotEqual:
    case Op::kLess:
    case Op::kLessOrEqual:
    case Op::kGreater:
    case Op::kGreaterOrEqual:
    case Op::kDistinct:
      return predicate && count == 2 && AreComparable(operands);
    case Op::kIn:
      return predicate && count >= 1 && AreComparable(operands);
    case Op::kLike:
      return predicate && count == 3 && AllTypes(operands, IsText);
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kModulo:
      return count == 2 && IsArithmetic(call.op, call.type, operands[0].type, operands[1].type);
    case Op::kRound:
      return count == 2 && call.type == Type::kNumeric && operands[0].type == Type::kNumeric &&
             operands[1].type == Type::kInteger;
    case Op::kConcat:
      return IsText(call.type) && AllTypes(operands, IsText);
    case Op::kCoalesce:
      return AllOfType(operands, call.type);
    case Op::kGreatest:
    case Op::kLeast:
      return call.type != Type::kOpaque && AllOfType(operands, call.type) &&
             (call.option == 0 || (IsText(call.type) && collation::IsOrder(call.option)));
    case Op::kCase:
      return IsCase(operands, call.type);
    default:
      return count == 1 && IsUnary(call, operands[0].type);
  }
}

bool IsWellTyped(const Aggregate& aggregate) {
  using Function = Aggregate::Function;
  if (!aggregate.argument) {
    return aggregate.function == Function::kCount && aggregate.type == Type::kBigint && !aggregate.distinct;
  }
  const Type argument = aggregate.argument->type;
  if (argument == Type::kOpaque && aggregate.distinct) {
    return false;
  }
  const auto keeps = [&](std::initializer_list<Type> types) {
    return aggregate.type == argument && std::count(types.begin(), types.end(), argument) > 0;
  };
  switch (aggregate.function) {
    case Function::kCount:
      return aggregate.type == Type::kBigint;
    case Function::kSum:
      return IsNumber(argument) ? aggregate.type == SumType(argument) : keeps({Type::kInterval});
    case Function::kAvg:
      return IsNumber(argument) ? aggregate.type == (IsFloat(argument) ? Type::kDouble : Type::kNumeric)
                                : keeps({Type::kInterval});
    case Function::kMin:
    case Function::kMax:
      return argument != Type::kOpaque && aggregate.type == argument &&
             (aggregate.option == 0 || (IsText(argument) && collation::IsOrder(aggregate.option)));
    case Function::kBitAnd:
    case Function::kBitOr:
    case Function::kBitXor:
      return keeps({Type::kSmallint, Type::kInteger, Type::kBigint});
    case Function::kFirst:
    case Function::kMode:
      return aggregate.type == argument;
    case Function::kConcat:
      return keeps({Type::kText});
    case Function::kArray:
    case Function::kArrayOrEmpty:
      return aggregate.type == Type::kOpaque;
    case Function::kPercentileDisc:
      return aggregate.fraction && aggregate.type == argument;
    case Function::kPercentileCont:
      return aggregate.fraction && keeps({Type::kDouble, Type::kInterval});
    default:
      return keeps({Type::kDouble, Type::kNumeric});
  }
}

}  // namespace fedb
