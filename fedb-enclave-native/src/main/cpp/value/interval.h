#pragma once

#include "base/arena.h"
#include "value/zone.h"

namespace fedb::datetime {

// PostgreSQL's interval. Its datum points to its binary format.
struct Interval {
  int64_t time;
  int64_t days;
  int64_t months;

  // For arithmetic, which refuses the infinities of PostgreSQL 17.
  static Interval Of(const Datum& value);

  // Fails if a part is out of range.
  static Datum Pack(Int128 time, int64_t days, int64_t months, Arena& arena);
};

// What intervals compare by: microseconds, with months of 30 days and days of 24 hours.
inline Int128 SpanOf(const Datum& interval) {
  const char* at = interval.data;
  return Load<int64_t>(at) + Int128{kDay} * (Load<int32_t>(at + 8) + int64_t{30} * Load<int32_t>(at + 12));
}

// The sign is 1 to add and -1 to subtract.
Datum Sum(const Interval& a, int sign, const Interval& b, Arena& arena);
int64_t Shift(int64_t timestamp, int sign, const Interval& by, const Zone& zone);

// Multiplies by one number and divides by the other. Fractions of months and days spill into the smaller parts.
Datum Scale(const Interval& interval, double factor, double divisor, Arena& arena);

// The time from one timestamp to another, in days of 24 hours.
Datum Elapsed(int64_t from, int64_t to, bool may_be_infinite, Arena& arena);

// The same by the calendar, in months and days.
Datum Age(int64_t from, int64_t to, bool may_be_infinite, const Zone& zone, Arena& arena);

}  // namespace fedb::datetime
