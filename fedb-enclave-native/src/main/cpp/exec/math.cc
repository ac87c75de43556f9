#include <cmath>
#include <functional>

#include "exec/function_table.h"
#include "value/powers.h"

namespace fedb::functions {
namespace {

using numeric::PowerScale;

Datum FloatRoot(Args a, Arena&) {
  numeric::CheckRadicand(a[0].real);
  return Datum::Real(std::sqrt(a[0].real));
}

template <double (*kFunction)(double)>
Datum OfLibrary(Args a, Arena&) {
  const double result = kFunction(a[0].real);
  Require(!std::isnan(result) || std::isnan(a[0].real), sqlstate::kOutOfRange, "input is out of range");
  return Datum::Real(result);
}

template <double (*kFunction)(double)>
Datum Logarithm(Args a, Arena&) {
  numeric::CheckLogarithm(a[0].real);
  return Datum::Real(kFunction(a[0].real));
}

double Cotangent(double angle) { return 1 / std::tan(angle); }

Datum NumericPower(Args a, Arena& arena) {
  return numeric::Power(a[0], a[1], a[2].IsTrue() ? PowerScale::kByResult : PowerScale::kByBase, arena);
}

template <typename Operation>
Datum Bitwise(Args a, Arena&) {
  return Of(Operation()(a[0].integer, a[1].integer));
}

// PostgreSQL leaves the count to the processor, which takes it modulo the width of a register.
template <typename T>
int64_t ShiftCount(const Datum& count) {
  return count.integer & (sizeof(T) == 8 ? 63 : 31);
}

template <typename T>
Datum ShiftLeft(Args a, Arena&) {
  return Of(static_cast<T>(static_cast<uint64_t>(a[0].integer) << ShiftCount<T>(a[1])));
}

template <typename T>
Datum ShiftRight(Args a, Arena&) {
  return Of(a[0].integer >> ShiftCount<T>(a[1]));
}

// clang-format off
constexpr ScalarFunction kMathFunctions[] = {
    {Op::kFloor, kNumeric, {kNumeric}, [](Args a, Arena& arena) { return numeric::Floor(a[0], arena); }},
    {Op::kFloor, kDouble, {kDouble}, OfLibrary<std::floor>},
    {Op::kTrunc, kNumeric, {kNumeric, kInteger},
     [](Args a, Arena& arena) { return numeric::Truncate(a[0], a[1].integer, arena); }},
    {Op::kTrunc, kDouble, {kDouble}, OfLibrary<std::trunc>},
    {Op::kRound, kDouble, {kDouble}, OfLibrary<std::rint>},
    {Op::kSign, kNumeric, {kNumeric}, [](Args a, Arena&) { return numeric::Sign(a[0]); }},
    {Op::kSign, kDouble, {kDouble}, [](Args a, Arena&) { return Datum::Real(Order(a[0].real, 0.0)); }},

    // Powers and logarithms
    {Op::kSqrt, kNumeric, {kNumeric}, [](Args a, Arena& arena) { return numeric::SquareRoot(a[0], arena); }},
    {Op::kSqrt, kDouble, {kDouble}, FloatRoot},
    {Op::kCbrt, kDouble, {kDouble}, OfLibrary<std::cbrt>},
    {Op::kPower, kNumeric, {kNumeric, kNumeric, kBoolean}, NumericPower},
    {Op::kPower, kDouble, {kDouble, kDouble},
     [](Args a, Arena&) { return Datum::Real(numeric::FloatPower(a[0].real, a[1].real)); }},
    {Op::kExp, kNumeric, {kNumeric}, [](Args a, Arena& arena) { return numeric::Exp(a[0], arena); }},
    {Op::kExp, kDouble, {kDouble}, OfLibrary<numeric::FloatExp>},
    {Op::kLn, kNumeric, {kNumeric}, [](Args a, Arena& arena) { return numeric::Ln(a[0], arena); }},
    {Op::kLn, kDouble, {kDouble}, Logarithm<std::log>},
    {Op::kLog, kNumeric, {kNumeric, kNumeric}, [](Args a, Arena& arena) { return numeric::Log(a[0], a[1], arena); }},
    {Op::kLog, kDouble, {kDouble}, Logarithm<std::log10>},

    // Trigonometry
    {Op::kSin, kDouble, {kDouble}, OfLibrary<std::sin>},
    {Op::kCos, kDouble, {kDouble}, OfLibrary<std::cos>},
    {Op::kTan, kDouble, {kDouble}, OfLibrary<std::tan>},
    {Op::kCot, kDouble, {kDouble}, OfLibrary<Cotangent>},
    {Op::kAsin, kDouble, {kDouble}, OfLibrary<std::asin>},
    {Op::kAcos, kDouble, {kDouble}, OfLibrary<std::acos>},
    {Op::kAtan, kDouble, {kDouble}, OfLibrary<std::atan>},
    {Op::kAtan, kDouble, {kDouble, kDouble},
     [](Args a, Arena&) { return Datum::Real(std::atan2(a[0].real, a[1].real)); }},
    {Op::kSinh, kDouble, {kDouble}, OfLibrary<std::sinh>},
    {Op::kCosh, kDouble, {kDouble}, OfLibrary<std::cosh>},
    {Op::kTanh, kDouble, {kDouble}, OfLibrary<std::tanh>},
    {Op::kAsinh, kDouble, {kDouble}, OfLibrary<std::asinh>},
    {Op::kAcosh, kDouble, {kDouble}, OfLibrary<std::acosh>},
    {Op::kAtanh, kDouble, {kDouble}, OfLibrary<std::atanh>},

    // Bits
    {Op::kBitAnd, kBigint, {kBigint, kBigint}, Bitwise<std::bit_and<>>},
    {Op::kBitOr, kBigint, {kBigint, kBigint}, Bitwise<std::bit_or<>>},
    {Op::kBitXor, kBigint, {kBigint, kBigint}, Bitwise<std::bit_xor<>>},
    {Op::kShiftLeft, kSmallint, {kSmallint, kInteger}, ShiftLeft<int16_t>},
    {Op::kShiftLeft, kInteger, {kInteger, kInteger}, ShiftLeft<int32_t>},
    {Op::kShiftLeft, kBigint, {kBigint, kInteger}, ShiftLeft<int64_t>},
    {Op::kShiftRight, kSmallint, {kSmallint, kInteger}, ShiftRight<int16_t>},
    {Op::kShiftRight, kInteger, {kInteger, kInteger}, ShiftRight<int32_t>},
    {Op::kShiftRight, kBigint, {kBigint, kInteger}, ShiftRight<int64_t>},
};
// clang-format on

}  // namespace

const ScalarFunction* FindMath(const Expr& call) { return FindIn(kMathFunctions, call); }

}  // namespace fedb::functions
