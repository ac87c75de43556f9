#pragma once

#include "exec/program.h"
#include "exec/vector.h"

namespace fedb {

// An operation on operands of fixed types, which gives NULL if any of them is NULL.
struct ScalarFunction {
  static constexpr size_t kMaxOperands = 6;
  using Body = Datum (*)(const Datum* operands, Arena& arena);

  constexpr ScalarFunction(Op op, Type result, std::initializer_list<Type> operands, Body body)
      : op(op), result(result), count(operands.size()), body(body) {
    for (size_t i = 0; i < count; i++) {
      types[i] = operands.begin()[i];
    }
  }

  void Apply(const StrictCall& call) const;

  Op op;
  Type result;
  std::array<Type, kMaxOperands> types{};
  size_t count;
  Body body;
};

// The function that has exactly the call's operation and types, or null.
const ScalarFunction* FindFunction(const Expr& call);

}  // namespace fedb
