#include "value/calendar.h"

#include <cmath>

#include "value/zone.h"

namespace fedb::datetime {
namespace {

void RequireInRange(bool valid) { Require(valid, sqlstate::kDatetimeOverflow, "date/time field value out of range"); }

}  // namespace

int64_t MakeDate(int64_t year, int64_t month, int64_t day) {
  const int64_t counted = year < 0 ? year + 1 : year;
  RequireInRange(year != 0 && month >= 1 && month <= 12 && day >= 1 && day <= DaysInMonth(counted, month));
  return CheckFiniteDate(DayOf(counted, month, day));
}

int64_t MakeTime(int64_t hour, int64_t minute, double seconds) {
  const double micros = std::rint(seconds * kSecond);
  RequireInRange(hour >= 0 && hour <= 24 && minute >= 0 && minute < 60 && micros >= 0 && micros <= kMinute);
  const int64_t time = hour * kHour + minute * kMinute + static_cast<int64_t>(micros);
  RequireInRange(time <= kDay);
  return time;
}

int64_t OfUnixTime(double seconds) {
  if (std::isinf(seconds)) {
    return seconds < 0 ? INT64_MIN : INT64_MAX;
  }
  const double micros = std::rint((seconds + kUnixEpoch * 86'400) * kSecond);
  RequireInRange(std::fabs(micros) < 0x1p63);
  return FiniteTimestamp(static_cast<int64_t>(micros));
}

}  // namespace fedb::datetime
