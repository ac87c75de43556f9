#pragma once

#include "value/datum.h"

// Dates count days, and timestamps microseconds, from 2000-01-01. The extreme integers are the infinities.
namespace fedb::datetime {

constexpr int64_t kDay = 86'400'000'000;
constexpr int64_t kFirstDate = -2'451'545;          // 4714-11-24 BC
constexpr int64_t kDateEnd = 2'145'031'949;         // 5874898-01-01
constexpr int64_t kTimestampEndDate = 106'751'983;  // 294277-01-01

constexpr bool IsInfiniteDate(int64_t date) { return date == INT32_MIN || date == INT32_MAX; }
constexpr bool IsInfiniteTimestamp(int64_t timestamp) { return timestamp == INT64_MIN || timestamp == INT64_MAX; }

inline int64_t CheckFiniteDate(int64_t date) {
  Require(date >= kFirstDate && date < kDateEnd, sqlstate::kDatetimeOverflow, "date out of range");
  return date;
}

inline void CheckTime(int64_t time) {
  Require(time >= 0 && time <= kDay, sqlstate::kDatetimeOverflow, "time out of range");
}

inline void CheckTimestamp(int64_t timestamp) {
  Require(IsInfiniteTimestamp(timestamp) || (timestamp >= kFirstDate * kDay && timestamp < kTimestampEndDate * kDay),
          sqlstate::kDatetimeOverflow, "timestamp out of range");
}

inline int64_t AddDays(int64_t date, int64_t days) {
  return IsInfiniteDate(date) ? date : CheckFiniteDate(date + days);
}

inline int64_t DaysBetween(int64_t from, int64_t to) {
  Require(!IsInfiniteDate(from) && !IsInfiniteDate(to), sqlstate::kDatetimeOverflow, "cannot subtract infinite dates");
  return to - from;
}

inline int64_t Midnight(int64_t date) {
  if (IsInfiniteDate(date)) {
    return date < 0 ? INT64_MIN : INT64_MAX;
  }
  Require(date < kTimestampEndDate, sqlstate::kDatetimeOverflow, "date out of range for timestamp");
  return date * kDay;
}

inline int64_t TimeOf(int64_t finite_timestamp) { return (finite_timestamp % kDay + kDay) % kDay; }

inline int64_t DateOf(int64_t timestamp) {
  if (IsInfiniteTimestamp(timestamp)) {
    return timestamp < 0 ? INT32_MIN : INT32_MAX;
  }
  return (timestamp - TimeOf(timestamp)) / kDay;
}

// Rounds a time or timestamp to a number of fractional digits, halves away from the epoch.
inline int64_t RoundSeconds(int64_t micros, int digits) {
  int64_t unit = 1;
  for (int i = digits; i < 6; i++) {
    unit *= 10;
  }
  return IsInfiniteTimestamp(micros) ? micros : (micros + (micros < 0 ? -unit : unit) / 2) / unit * unit;
}

}  // namespace fedb::datetime
