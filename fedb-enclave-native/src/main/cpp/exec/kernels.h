#pragma once

#include "exec/program.h"
#include "exec/vector.h"

// The operations that evaluate all their operands. Each fills the selected rows of `call.out`.
namespace fedb {

void ApplyKernel(const Expr& expr, const StrictCall& call);

void ApplyArithmetic(const Expr& expr, const StrictCall& call);
void ApplySign(const Expr& expr, const StrictCall& call);
void ApplyCast(const Expr& expr, const StrictCall& call);
void ApplyModifier(const Expr& expr, const StrictCall& call);

// At least the size in the store of any value of varying size that the expression can give.
size_t LargestStored(const Expr& expr);

// Stands for any value beyond bigint.
constexpr Int128 kBeyondIntegers = Int128{1} << 64;

// Fails unless the value fits the integer type.
Datum CheckedInteger(Type type, Int128 value);

double AddFloats(Type type, double a, double b);
void CheckFloatOverflow(bool overflowed);
void CheckFloatUnderflow(bool underflowed);

// The characters of a text as other types see them.
inline Bytes Unpadded(Type type, const Datum& value) {
  return type == Type::kChar ? text::TrimPadding(value.bytes()) : value.bytes();
}

}  // namespace fedb
