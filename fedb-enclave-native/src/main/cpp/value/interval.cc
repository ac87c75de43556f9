#include "value/interval.h"

#include <cmath>
#include <limits>

namespace fedb::datetime {
namespace {

void RequireIntervalRange(bool fits) { Require(fits, sqlstate::kDatetimeOverflow, "interval out of range"); }

// Drops the fraction.
template <typename T>
int64_t WholePart(double value) {
  constexpr auto kLowest = static_cast<double>(std::numeric_limits<T>::min());
  RequireIntervalRange(value >= kLowest && value < -kLowest);
  return static_cast<int64_t>(value);
}

double ToMillionths(double value) { return std::rint(value * 1e6) / 1e6; }

Datum Endless(int64_t from, int64_t to, bool allowed, Arena& arena) {
  Require(allowed, sqlstate::kDatetimeOverflow, "cannot subtract infinite timestamps");
  RequireIntervalRange(from != to);
  return from < to ? Interval::Pack(INT64_MAX, INT32_MAX, INT32_MAX, arena)
                   : Interval::Pack(INT64_MIN, INT32_MIN, INT32_MIN, arena);
}

// Moves to another day, and keeps the time that the zone's clocks show.
template <typename Move>
int64_t MoveDay(int64_t timestamp, const Zone& zone, Move move) {
  const int64_t local = zone.Local(timestamp);
  return FiniteTimestamp(zone.Instant(ClockAt(move(DateOf(local)), TimeOf(local))));
}

}  // namespace

Interval Interval::Of(const Datum& value) {
  const Interval parts{Load<int64_t>(value.data), Load<int32_t>(value.data + 8), Load<int32_t>(value.data + 12)};
  Require(!IsInfiniteTimestamp(parts.time) || !IsInfiniteDate(parts.months), sqlstate::kNotSupported,
          "an infinite interval is not supported with confidential values");
  return parts;
}

Datum Interval::Pack(Int128 time, int64_t days, int64_t months, Arena& arena) {
  RequireIntervalRange(time == static_cast<int64_t>(time) && days == static_cast<int32_t>(days) &&
                       months == static_cast<int32_t>(months));
  constexpr size_t kSize = WidthOf(Type::kInterval);
  char* const binary = arena.Allocate<char>(kSize);
  Store(binary, static_cast<int64_t>(time));
  Store(binary + 8, static_cast<int32_t>(days));
  Store(binary + 12, static_cast<int32_t>(months));
  return Datum::Of({binary, kSize});
}

Datum Sum(const Interval& a, int sign, const Interval& b, Arena& arena) {
  return Interval::Pack(a.time + Int128{b.time} * sign, a.days + b.days * sign, a.months + b.months * sign, arena);
}

int64_t Shift(int64_t timestamp, int sign, const Interval& by, const Zone& zone) {
  if (IsInfiniteTimestamp(timestamp)) {
    return timestamp;
  }
  if (by.months != 0) {
    timestamp = MoveDay(timestamp, zone, [&](int64_t day) {
      const Civil date = CivilOf(day);
      const int64_t month = date.month + by.months * sign;
      return DayOf(date.year, month, std::min(date.day, DaysInMonth(date.year, month)));
    });
  }
  if (by.days != 0) {
    timestamp = MoveDay(timestamp, zone, [&](int64_t day) { return day + by.days * sign; });
  }
  return FiniteTimestamp(timestamp + Int128{by.time} * sign);
}

// The order of these steps, and where they round, decide the last microsecond.
Datum Scale(const Interval& interval, double factor, double divisor, Arena& arena) {
  constexpr double kDaySeconds = 86'400;
  const auto scaled = [&](int64_t part) { return static_cast<double>(part) * factor / divisor; };
  const double months = scaled(interval.months);
  const double days = scaled(interval.days);
  const int64_t whole_months = WholePart<int32_t>(months);
  const int64_t whole_days = WholePart<int32_t>(days);
  const double spilled_days = ToMillionths((months - std::trunc(months)) * 30);
  const double seconds =
      ToMillionths((days - std::trunc(days) + spilled_days - std::trunc(spilled_days)) * kDaySeconds);
  const double carried_days = std::trunc(seconds / kDaySeconds);
  const double time = std::rint(scaled(interval.time) + (seconds - carried_days * kDaySeconds) * 1e6);
  return Interval::Pack(WholePart<int64_t>(time),
                        whole_days + static_cast<int64_t>(carried_days) + static_cast<int64_t>(spilled_days),
                        whole_months, arena);
}

Datum Elapsed(int64_t from, int64_t to, bool may_be_infinite, Arena& arena) {
  if (IsInfiniteTimestamp(from) || IsInfiniteTimestamp(to)) {
    return Endless(from, to, may_be_infinite, arena);
  }
  int64_t time = 0;
  RequireIntervalRange(!__builtin_sub_overflow(to, from, &time));
  return Interval::Pack(time % kDay, time / kDay, 0, arena);
}

Datum Age(int64_t from, int64_t to, bool may_be_infinite, const Zone& zone, Arena& arena) {
  if (IsInfiniteTimestamp(from) || IsInfiniteTimestamp(to)) {
    return Endless(from, to, may_be_infinite, arena);
  }
  const int64_t earlier = zone.Local(std::min(from, to));
  const int64_t later = zone.Local(std::max(from, to));
  const Civil start = CivilOf(DateOf(earlier));
  const Civil end = CivilOf(DateOf(later));
  const int64_t time = TimeOf(later) - TimeOf(earlier);
  int64_t days = end.day - start.day + FloorDiv(time, kDay);
  int64_t months = 12 * (end.year - start.year) + end.month - start.month;
  if (days < 0) {
    days += DaysInMonth(start.year, start.month);
    months--;
  }
  const int64_t sign = to < from ? -1 : 1;
  return Interval::Pack(Int128{sign} * FloorMod(time, kDay), sign * days, sign * months, arena);
}

}  // namespace fedb::datetime
