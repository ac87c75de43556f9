#include "value/calendar.h"

#include <gtest/gtest.h>

#include "value/zone.h"

namespace fedb::datetime {
namespace {

// The calendar repeats every 400 years, so this covers it on both sides of the epoch.
TEST(CalendarTest, CountsEveryDayOfEightCenturies) {
  int64_t day = -146'097;
  for (int64_t year = 1600; year < 2400; year++) {
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    const std::array<int64_t, 12> lengths{31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    for (int64_t month = 1; month <= 12; month++) {
      for (int64_t date = 1; date <= lengths[month - 1]; date++, day++) {
        const Civil civil = CivilOf(day);
        ASSERT_TRUE(DayOf(year, month, date) == day && civil.year == year && civil.month == month && civil.day == date)
            << day;
      }
    }
  }
}

TEST(ZoneTest, RefusesMalformedRules) {
  Buffer rules;
  Append<int32_t>(rules, 86'400);
  EXPECT_THROW(Zone{rules}, Error);
  Append<int32_t>(rules, 0);
  EXPECT_THROW(Zone(rules).OffsetAt(0), Error);
  EXPECT_THROW(Zone(rules + "short"), Error);
}

}  // namespace
}  // namespace fedb::datetime
