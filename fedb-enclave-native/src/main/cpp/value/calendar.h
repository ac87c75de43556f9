#pragma once

#include "value/datetime.h"

// The Gregorian calendar, extended backwards. Days count from 2000-01-01, and the year 0 is 1 BC.
namespace fedb::datetime {

constexpr int64_t kSecond = 1'000'000;
constexpr int64_t kMinute = 60 * kSecond;
constexpr int64_t kHour = 60 * kMinute;

// The divisor is positive.
constexpr int64_t FloorMod(int64_t a, int64_t b) { return (a % b + b) % b; }
constexpr int64_t FloorDiv(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }

struct Civil {
  int64_t year;
  int64_t month;
  int64_t day;
};

// Months and days outside their ranges carry over. Years are counted from March here, which puts leap days last.
constexpr int64_t DayOf(int64_t year, int64_t month, int64_t day) {
  const int64_t years = year - 2000 + FloorDiv(month - 3, 12);
  const int64_t leap_days = FloorDiv(years, 4) - FloorDiv(years, 100) + FloorDiv(years, 400);
  return 365 * years + leap_days + (153 * FloorMod(month - 3, 12) + 2) / 5 + day + 59;
}

constexpr Civil CivilOf(int64_t day) {
  constexpr int64_t kDaysIn400Years = 146'097;
  // The estimate is the year of the last first of March, or the year after it.
  int64_t year = 2000 + FloorDiv((day - 58) * 400, kDaysIn400Years);
  year -= DayOf(year, 3, 1) > day ? 1 : 0;
  const int64_t since_march = day - DayOf(year, 3, 1);
  const int64_t months = (5 * since_march + 2) / 153;
  return {year + (months + 2) / 12, (months + 2) % 12 + 1, since_march - (153 * months + 2) / 5 + 1};
}

constexpr int64_t DaysInMonth(int64_t year, int64_t month) { return DayOf(year, month + 1, 1) - DayOf(year, month, 1); }

constexpr int64_t kUnixEpoch = DayOf(1970, 1, 1);

// These fail on a field that is out of range. A negative year is BC, and there is no year 0.
int64_t MakeDate(int64_t year, int64_t month, int64_t day);
int64_t MakeTime(int64_t hour, int64_t minute, double seconds);

// The timestamp so many seconds after 1970 began.
int64_t OfUnixTime(double seconds);

// From 1 for Monday to 7 for Sunday.
constexpr int64_t WeekdayOf(int64_t day) { return FloorMod(day + 5, 7) + 1; }

}  // namespace fedb::datetime
