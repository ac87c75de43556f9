#include "value/zone.h"

namespace fedb::datetime {
namespace {

constexpr size_t kChangeSize = 12;
constexpr size_t kYearlyRuleSize = 11;

// The second at which a yearly rule takes effect.
int64_t SecondOfRule(const char* rule, int64_t year) {
  const int64_t earliest = DayOf(year, Load<uint8_t>(rule), Load<int8_t>(rule + 1));
  const auto weekday = Load<uint8_t>(rule + 2);
  const int64_t day = earliest + (weekday == 0 ? 0 : FloorMod(weekday - WeekdayOf(earliest), 7));
  return day * (kDay / kSecond) + Load<int32_t>(rule + 3);
}

}  // namespace

Zone::Zone(Bytes rules) {
  Reader in(rules);
  first_offset_ = in.Read<int32_t>();
  changes_ = in.Take(in.Count() * kChangeSize);
  yearly_ = in.rest();
  in.Expect(yearly_.size() % kYearlyRuleSize == 0);
}

int64_t Zone::OffsetAt(int64_t instant) const {
  const int64_t second = FloorDiv(instant, kSecond);
  const size_t count = changes_.size() / kChangeSize;
  int64_t offset = first_offset_;
  int64_t since = INT64_MIN;
  size_t passed = 0;
  for (size_t end = count; passed < end;) {
    const size_t middle = (passed + end) / 2;
    const char* change = changes_.data() + middle * kChangeSize;
    if (Load<int64_t>(change) <= second) {
      since = Load<int64_t>(change);
      offset = Load<int32_t>(change + 8);
      passed = middle + 1;
    } else {
      end = middle;
    }
  }
  for (size_t at = 0; passed == count && at < yearly_.size(); at += kYearlyRuleSize) {
    const char* rule = yearly_.data() + at;
    const int64_t year = CivilOf(FloorDiv(instant, kDay)).year;
    int64_t latest = SecondOfRule(rule, year);
    latest = latest <= second ? latest : SecondOfRule(rule, year - 1);
    if (latest > since) {
      since = latest;
      offset = Load<int32_t>(rule + 7);
    }
  }
  Require(std::abs(offset) < kDay / kSecond, sqlstate::kProtocolViolation, "a time zone's offset is a day or more");
  return offset * kSecond;
}

// Like PostgreSQL, this assumes that no zone changes twice in two days.
int64_t Zone::Instant(int64_t local) const {
  const int64_t later = OffsetAt(local + kDay);
  return local - (OffsetAt(local - later) == later ? later : OffsetAt(local - kDay));
}

}  // namespace fedb::datetime
