#include "exec/functions.h"

#include "exec/function_table.h"
#include "exec/kernels.h"
#include "value/fields.h"
#include "value/float_text.h"
#include "value/notation.h"
#include "value/patterns.h"

namespace fedb {
namespace functions {
namespace {

using datetime::FiniteTimestamp;
using datetime::Interval;
using datetime::IsInfiniteTimestamp;
using datetime::kDay;
using datetime::Zone;

// Only functions of a timestamptz have this last operand.
Zone ZoneFor(Type type, Args last) { return type == kTimestamptz ? Zone(last->bytes()) : Zone(); }

template <Type kType, int kSign>
Datum ShiftTimestamp(Args a, Arena&) {
  return Of(datetime::Shift(a[0].integer, kSign, Interval::Of(a[1]), ZoneFor(kType, a + 2)));
}

template <int kSign>
Datum ShiftTime(Args a, Arena&) {
  return Of(datetime::TimeOf(a[0].integer + Interval::Of(a[1]).time % kDay * kSign));
}

template <int kSign>
Datum SumIntervals(Args a, Arena& arena) {
  return datetime::Sum(Interval::Of(a[0]), kSign, Interval::Of(a[1]), arena);
}

Datum AddTimeOfDay(Args a, Arena&) { return Of(datetime::Shift(a[0].integer, 1, {a[1].integer, 0, 0}, Zone())); }

// The third operand says whether PostgreSQL has infinite intervals, as it does from version 17.
Datum Difference(Args a, Arena& arena) {
  return datetime::Elapsed(a[1].integer, a[0].integer, a[2].integer != 0, arena);
}

Datum DivideInterval(Args a, Arena& arena) {
  Require(a[1].real != 0, sqlstate::kDivisionByZero, "division by zero");
  return datetime::Scale(Interval::Of(a[0]), 1, a[1].real, arena);
}

template <Type kType>
Datum AgeOf(Args a, Arena& arena) {
  return datetime::Age(a[1].integer, a[0].integer, a[2].integer != 0, ZoneFor(kType, a + 3), arena);
}

template <Type kType, Type kResult>
Datum ExtractField(Args a, Arena& arena) {
  return datetime::Extract(a[0].integer, kType, a[1], ZoneFor(kType, a + 2), kResult, arena);
}

template <Type kType>
Datum TruncateAt(Args a, Arena&) {
  return Of(datetime::Truncate(a[0].integer, a[1].integer, ZoneFor(kType, a + 2)));
}

template <int64_t (Zone::*kConvert)(int64_t) const>
Datum InZone(Args a, Arena&) {
  return IsInfiniteTimestamp(a[0].integer) ? a[0] : Of(FiniteTimestamp((Zone(a[1].bytes()).*kConvert)(a[0].integer)));
}

// A date beyond all timestamps stays a day beyond them, which no zone's offset can undo.
Datum WidenDate(Args a, Arena&) {
  const int64_t date = a[0].integer;
  const bool beyond = date >= datetime::kTimestampEndDate && !datetime::IsInfiniteDate(date);
  return Of(beyond ? (datetime::kTimestampEndDate + 1) * kDay : datetime::Midnight(date));
}

Datum WidenTimestamp(Args a, Arena&) {
  return IsInfiniteTimestamp(a[0].integer) ? a[0] : Of(Zone(a[1].bytes()).Instant(a[0].integer));
}

template <Type kType>
Datum MomentText(Args a, Arena& arena) {
  return Of(arena.Copy(notation::WriteMoment(a[0].integer, kType, ZoneFor(kType, a + 1))));
}

template <Type kType>
Datum FormatMoment(Args a, Arena& arena) {
  return IsInfiniteTimestamp(a[0].integer)
             ? Datum::Null()
             : Of(arena.Copy(patterns::Format(a[0].integer, kType, ZoneFor(kType, a + 2), a[1].bytes(), arena)));
}

Datum MakeDate(Args a, Arena&) { return Of(datetime::MakeDate(a[0].integer, a[1].integer, a[2].integer)); }

Datum MakeTime(Args a, Arena&) { return Of(datetime::MakeTime(a[0].integer, a[1].integer, a[2].real)); }

Datum MakeTimestamp(Args a, Arena& arena) {
  return Of(FiniteTimestamp(Int128{MakeDate(a, arena).integer} * kDay + MakeTime(a + 3, arena).integer));
}

template <Type kType>
Datum FloatText(Args a, Arena& arena) {
  return Of(arena.Copy(notation::WriteFloat(a[0].real, kType)));
}

template <Type kType>
Datum IntegerOfText(Args a, Arena& arena) {
  const Datum number = notation::ReadInteger(a[0].bytes(), arena);
  return CheckedInteger(kType, number.has_bytes ? kBeyondIntegers : number.integer);
}

// clang-format off
constexpr ScalarFunction kTable[] = {
    // Arithmetic with intervals
    {Op::kAdd, kTimestamp, {kTimestamp, kInterval}, ShiftTimestamp<kTimestamp, 1>},
    {Op::kAdd, kTimestamptz, {kTimestamptz, kInterval, kZone}, ShiftTimestamp<kTimestamptz, 1>},
    {Op::kAdd, kTime, {kTime, kInterval}, ShiftTime<1>},
    {Op::kAdd, kInterval, {kInterval, kInterval}, SumIntervals<1>},
    {Op::kSubtract, kTimestamp, {kTimestamp, kInterval}, ShiftTimestamp<kTimestamp, -1>},
    {Op::kSubtract, kTimestamptz, {kTimestamptz, kInterval, kZone}, ShiftTimestamp<kTimestamptz, -1>},
    {Op::kSubtract, kTime, {kTime, kInterval}, ShiftTime<-1>},
    {Op::kSubtract, kInterval, {kInterval, kInterval}, SumIntervals<-1>},
    {Op::kAdd, kTimestamp, {kTimestamp, kTime}, AddTimeOfDay},
    {Op::kSubtract, kInterval, {kTimestamp, kTimestamp, kBoolean}, Difference},
    {Op::kSubtract, kInterval, {kTimestamptz, kTimestamptz, kBoolean}, Difference},
    {Op::kSubtract, kInterval, {kTime, kTime},
     [](Args a, Arena& arena) { return Interval::Pack(a[0].integer - a[1].integer, 0, 0, arena); }},
    {Op::kNegate, kInterval, {kInterval},
     [](Args a, Arena& arena) { return datetime::Sum({}, -1, Interval::Of(a[0]), arena); }},
    {Op::kMultiply, kInterval, {kInterval, kDouble},
     [](Args a, Arena& arena) { return datetime::Scale(Interval::Of(a[0]), a[1].real, 1, arena); }},
    {Op::kDivide, kInterval, {kInterval, kDouble}, DivideInterval},
    {Op::kAge, kInterval, {kTimestamp, kTimestamp, kBoolean}, AgeOf<kTimestamp>},
    {Op::kAge, kInterval, {kTimestamptz, kTimestamptz, kBoolean, kZone}, AgeOf<kTimestamptz>},

    // Fields
    {Op::kField, kInteger, {kText}, [](Args a, Arena&) { return Of(datetime::FieldCode(a[0].bytes())); }},
    {Op::kExtract, kNumeric, {kInteger, kDate}, ExtractField<kDate, kNumeric>},
    {Op::kExtract, kNumeric, {kInteger, kTime}, ExtractField<kTime, kNumeric>},
    {Op::kExtract, kNumeric, {kInteger, kTimestamp}, ExtractField<kTimestamp, kNumeric>},
    {Op::kExtract, kNumeric, {kInteger, kTimestamptz, kZone}, ExtractField<kTimestamptz, kNumeric>},
    {Op::kExtract, kNumeric, {kInteger, kInterval}, ExtractField<kInterval, kNumeric>},
    {Op::kExtract, kDouble, {kInteger, kTime}, ExtractField<kTime, kDouble>},
    {Op::kExtract, kDouble, {kInteger, kTimestamp}, ExtractField<kTimestamp, kDouble>},
    {Op::kExtract, kDouble, {kInteger, kTimestamptz, kZone}, ExtractField<kTimestamptz, kDouble>},
    {Op::kExtract, kDouble, {kInteger, kInterval}, ExtractField<kInterval, kDouble>},
    {Op::kDateTrunc, kTimestamp, {kInteger, kTimestamp}, TruncateAt<kTimestamp>},
    {Op::kDateTrunc, kTimestamptz, {kInteger, kTimestamptz, kZone}, TruncateAt<kTimestamptz>},
    {Op::kDateTrunc, kInterval, {kInteger, kInterval},
     [](Args a, Arena& arena) { return datetime::Truncate(a[0].integer, Interval::Of(a[1]), arena); }},
    {Op::kMake, kDate, {kInteger, kInteger, kInteger}, MakeDate},
    {Op::kMake, kTime, {kInteger, kInteger, kDouble}, MakeTime},
    {Op::kMake, kTimestamp, {kInteger, kInteger, kInteger, kInteger, kInteger, kDouble}, MakeTimestamp},
    {Op::kMake, kTimestamptz, {kDouble}, [](Args a, Arena&) { return Of(datetime::OfUnixTime(a[0].real)); }},
    {Op::kFormat, kText, {kTime, kPattern}, FormatMoment<kTime>},
    {Op::kFormat, kText, {kTimestamp, kPattern}, FormatMoment<kTimestamp>},
    {Op::kFormat, kText, {kTimestamptz, kPattern, kZone}, FormatMoment<kTimestamptz>},

    // Casts
    {Op::kCast, kTimestamp, {kTimestamptz, kZone}, InZone<&Zone::Local>},
    {Op::kCast, kTimestamptz, {kTimestamp, kZone}, InZone<&Zone::Instant>},
    {Op::kWiden, kTimestamp, {kDate}, WidenDate},
    {Op::kWiden, kTimestamptz, {kTimestamp, kZone}, WidenTimestamp},
    {Op::kCast, kText, {kReal}, FloatText<kReal>},
    {Op::kCast, kText, {kDouble}, FloatText<kDouble>},
    {Op::kCast, kText, {kDate}, MomentText<kDate>},
    {Op::kCast, kText, {kTime}, MomentText<kTime>},
    {Op::kCast, kText, {kTimestamp}, MomentText<kTimestamp>},
    {Op::kCast, kText, {kTimestamptz, kZone}, MomentText<kTimestamptz>},
    {Op::kCast, kText, {kUuid}, [](Args a, Arena& arena) { return Of(arena.Copy(notation::WriteUuid(a[0].bytes()))); }},
    {Op::kCast, kBoolean, {kText}, [](Args a, Arena&) { return Datum::Boolean(notation::ReadBoolean(a[0].bytes())); }},
    {Op::kCast, kSmallint, {kText}, IntegerOfText<kSmallint>},
    {Op::kCast, kInteger, {kText}, IntegerOfText<kInteger>},
    {Op::kCast, kBigint, {kText}, IntegerOfText<kBigint>},
    {Op::kCast, kNumeric, {kText}, [](Args a, Arena& arena) { return notation::ReadNumeric(a[0].bytes(), arena); }},
    {Op::kCast, kReal, {kText},
     [](Args a, Arena& arena) { return Datum::Real(notation::ReadFloat(a[0].bytes(), kReal, arena)); }},
    {Op::kCast, kDouble, {kText},
     [](Args a, Arena& arena) { return Datum::Real(notation::ReadFloat(a[0].bytes(), kDouble, arena)); }},
    {Op::kCast, kUuid, {kText}, [](Args a, Arena& arena) { return notation::ReadUuid(a[0].bytes(), arena); }},
    {Op::kCast, kDate, {kText}, [](Args a, Arena&) { return Of(notation::ReadMoment(a[0].bytes(), kDate)); }},
    {Op::kCast, kTimestamp, {kText}, [](Args a, Arena&) { return Of(notation::ReadMoment(a[0].bytes(), kTimestamp)); }},
};
// clang-format on

}  // namespace
}  // namespace functions

void ScalarFunction::Apply(const StrictCall& call) const {
  std::array<Datum, kMaxOperands> values{};
  for (const Row row : call.chunk) {
    bool null = false;
    for (size_t i = 0; i < count; i++) {
      values[i] = call.operands[i][row];
      null = null || values[i].null;
    }
    call.out[row] = null ? Datum::Null() : body(values.data(), call.arena);
  }
}

const ScalarFunction* FindFunction(const Expr& call) {
  const ScalarFunction* found = functions::FindIn(functions::kTable, call);
  found = found != nullptr ? found : functions::FindText(call);
  return found != nullptr ? found : functions::FindMath(call);
}

}  // namespace fedb
