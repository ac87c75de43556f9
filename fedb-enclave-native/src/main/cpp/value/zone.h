#pragma once

#include "value/calendar.h"
#include "value/decimal.h"

namespace fedb::datetime {

// A time zone, read in place from the rules that the driver sends (docs/formats.md). Times are finite timestamps.
class Zone {
 public:
  // UTC, in which a timestamp without a zone is reckoned.
  Zone() = default;
  explicit Zone(Bytes rules);

  // In microseconds east of UTC.
  int64_t OffsetAt(int64_t instant) const;

  // What the zone's clocks show. It may lie just outside the range of timestamps.
  int64_t Local(int64_t instant) const { return instant + OffsetAt(instant); }

  // When the zone's clocks show this. In a gap or an overlap, PostgreSQL takes the later instant.
  int64_t Instant(int64_t local) const;

 private:
  int32_t first_offset_ = 0;
  Bytes changes_;
  Bytes yearly_;
};

// Fails unless the value is a finite timestamp.
inline int64_t FiniteTimestamp(Int128 value) {
  Require(value >= Int128{kFirstDate} * kDay && value < Int128{kTimestampEndDate} * kDay, sqlstate::kDatetimeOverflow,
          "timestamp out of range");
  return static_cast<int64_t>(value);
}

// The clock reading on a day, which may be one day outside the range of timestamps.
inline int64_t ClockAt(int64_t day, int64_t time) {
  Require(day >= kFirstDate - 1 && day <= kTimestampEndDate, sqlstate::kDatetimeOverflow, "timestamp out of range");
  return day * kDay + time;
}

}  // namespace fedb::datetime
