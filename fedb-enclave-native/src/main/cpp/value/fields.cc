#include "value/fields.h"

#include <cmath>

#include "value/numeric.h"

namespace fedb::datetime {
namespace {

// Those up to kMillennium are units, from the smallest.
enum class Field : uint8_t {
  kMicrosecond,
  kMillisecond,
  kSecond,
  kMinute,
  kHour,
  kDay,
  kWeek,
  kMonth,
  kQuarter,
  kYear,
  kDecade,
  kCentury,
  kMillennium,
  kZone,
  kZoneHour,
  kZoneMinute,
  kEpoch,
  kJulian,
  kIsoYear,
  kWeekday,
  kIsoWeekday,
  kDayOfYear,
};

// PostgreSQL reads only ten letters of a name.
constexpr size_t kSignificantLetters = 10;
constexpr std::array<Bytes, 22> kFieldNames{" microsecon us usec usecs usecond useconds ",
                                            " millisecon ms msec msecs msecond mseconds ",
                                            " second seconds s sec secs ",
                                            " minute minutes m min mins ",
                                            " hour hours h hr hrs ",
                                            " day days d ",
                                            " week weeks w ",
                                            " month months mon mons ",
                                            " quarter qtr ",
                                            " year years y yr yrs ",
                                            " decade decades dec decs ",
                                            " century centuries c cent ",
                                            " millennium millennia mil mils ",
                                            " timezone ",
                                            " timezone_h ",
                                            " timezone_m ",
                                            " epoch ",
                                            " julian j jd ",
                                            " isoyear ",
                                            " dow ",
                                            " isodow ",
                                            " doy "};

constexpr std::array<int64_t, 5> kMicrosIn{1, 1000, kSecond, kMinute, kHour};

Field CheckedField(int64_t code, Field last) {
  Require(code >= 0 && code <= static_cast<int64_t>(last), sqlstate::kInvalidParameter, "unit not recognized");
  return static_cast<Field>(code);
}

void RequireField(bool supported) { Require(supported, sqlstate::kNotSupported, "unit not supported for this type"); }

// A field's value. PostgreSQL works out the double by itself, so that is not always the nearest to the numeric.
struct Amount {
  Datum exact;
  double approximate;
};

Amount Whole(int64_t value) { return {numeric::Small(value, 0), static_cast<double>(value)}; }

double Seconds(Int128 micros) { return static_cast<double>(micros) / 1e6; }

double SecondsByParts(int64_t micros) { return Seconds(micros - micros % kSecond) + Seconds(micros % kSecond); }

// Years, centuries and millennia have no number zero.
Amount WithoutZero(int64_t number) { return Whole(number > 0 ? number : number - 1); }

Amount OfClock(Field field, int64_t time) {
  const int64_t micros = time % kMinute;
  switch (field) {
    case Field::kMicrosecond:
      return Whole(micros);
    case Field::kMillisecond:
      return {numeric::Small(micros, 3),
              static_cast<double>(micros - micros % kSecond) / 1e3 + static_cast<double>(micros % kSecond) / 1e3};
    case Field::kSecond:
      return {numeric::Small(micros, 6), SecondsByParts(micros)};
    case Field::kMinute:
      return Whole(time / kMinute % 60);
    case Field::kHour:
      return Whole(time / kHour);
    default:
      RequireField(field == Field::kEpoch);
      return {numeric::Small(time, 6), Seconds(time)};
  }
}

Amount OfDay(Field field, int64_t day) {
  const Civil date = CivilOf(day);
  // A week belongs to the year of its Thursday.
  const int64_t thursday = day + 4 - WeekdayOf(day);
  switch (field) {
    case Field::kDay:
      return Whole(date.day);
    case Field::kWeek:
      return Whole((thursday - DayOf(CivilOf(thursday).year, 1, 1)) / 7 + 1);
    case Field::kMonth:
      return Whole(date.month);
    case Field::kQuarter:
      return Whole((date.month + 2) / 3);
    case Field::kYear:
      return WithoutZero(date.year);
    case Field::kDecade:
      return Whole(FloorDiv(date.year, 10));
    case Field::kCentury:
      return WithoutZero(FloorDiv(date.year + 99, 100));
    case Field::kMillennium:
      return WithoutZero(FloorDiv(date.year + 999, 1000));
    case Field::kEpoch:
      return Whole((day - kUnixEpoch) * (kDay / kSecond));
    case Field::kJulian:
      return Whole(day - kFirstDate);
    case Field::kIsoYear:
      return WithoutZero(CivilOf(thursday).year);
    case Field::kWeekday:
      return Whole(WeekdayOf(day) % 7);
    case Field::kIsoWeekday:
      return Whole(WeekdayOf(day));
    default:
      return Whole(day - DayOf(date.year, 1, 0));
  }
}

Amount OfTimestamp(Field field, int64_t timestamp, const Zone& zone, Arena& arena) {
  const int64_t local = zone.Local(timestamp);
  const int64_t time = TimeOf(local);
  switch (field) {
    case Field::kZone:
      return Whole((local - timestamp) / kSecond);
    case Field::kZoneHour:
      return Whole((local - timestamp) / kHour);
    case Field::kZoneMinute:
      return Whole((local - timestamp) / kMinute % 60);
    case Field::kEpoch: {
      const Int128 micros = timestamp - Int128{kUnixEpoch} * kDay;
      // Past 64 bits PostgreSQL divides, and keeps only four fractional digits.
      const Datum exact = numeric::Of(micros < INT64_MAX ? micros : (micros + 50) / 100 * 100, 6, arena);
      return {exact, micros < INT64_MAX ? Seconds(micros) : (static_cast<double>(timestamp) - kUnixEpoch * kDay) / 1e6};
    }
    case Field::kJulian: {
      const Amount days = OfDay(field, DateOf(local));
      const Datum fraction = numeric::Divide(numeric::Small(time, 0), numeric::Small(kDay, 0), arena);
      return {numeric::Add(days.exact, fraction, arena), days.approximate + SecondsByParts(time) / 86'400};
    }
    default:
      return field <= Field::kHour ? OfClock(field, time) : OfDay(field, DateOf(local));
  }
}

Amount OfInterval(Field field, const Interval& interval, Arena& arena) {
  const int64_t years = interval.months / 12;
  const int64_t months = interval.months % 12;
  switch (field) {
    case Field::kDay:
      return Whole(interval.days);
    case Field::kMonth:
      return Whole(months);
    case Field::kQuarter:
      // PostgreSQL's versions disagree on negative ones.
      RequireField(interval.months >= 0);
      return Whole(months / 3 + 1);
    case Field::kYear:
      return Whole(years);
    case Field::kDecade:
      return Whole(years / 10);
    case Field::kCentury:
      return Whole(years / 100);
    case Field::kMillennium:
      return Whole(years / 1000);
    case Field::kEpoch: {
      Int128 micros = interval.time;
      double seconds = Seconds(micros);
      for (const int64_t part : {years * 31'557'600, months * 2'592'000, interval.days * 86'400}) {
        micros += Int128{part} * kSecond;
        seconds += static_cast<double>(part);
      }
      return {numeric::Of(micros, 6, arena), seconds};
    }
    default:
      return OfClock(field, interval.time);
  }
}

int64_t FirstDayOf(Field unit, int64_t day) {
  const Civil date = CivilOf(day);
  switch (unit) {
    case Field::kDay:
      return day;
    case Field::kWeek:
      return day + 1 - WeekdayOf(day);
    case Field::kMonth:
      return DayOf(date.year, date.month, 1);
    case Field::kQuarter:
      return DayOf(date.year, date.month - (date.month - 1) % 3, 1);
    case Field::kYear:
      return DayOf(date.year, 1, 1);
    case Field::kDecade:
      return DayOf(date.year - FloorMod(date.year, 10), 1, 1);
    default:
      return DayOf(date.year - FloorMod(date.year - 1, unit == Field::kCentury ? 100 : 1000), 1, 1);
  }
}

}  // namespace

int64_t FieldCode(Bytes name) {
  Buffer word = " ";
  for (const char letter : name.substr(0, kSignificantLetters)) {
    word += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter ^ 0x20) : letter;
  }
  word += ' ';
  const auto lists = [&](Bytes names) { return name.find(' ') == Bytes::npos && names.find(word) != Bytes::npos; };
  return std::find_if(kFieldNames.begin(), kFieldNames.end(), lists) - kFieldNames.begin();
}

Datum Extract(int64_t code, Type type, const Datum& value, const Zone& zone, Type result, Arena& arena) {
  const Field field = CheckedField(code, Field::kDayOfYear);
  const auto give = [&](const Amount& a) { return result == Type::kNumeric ? a.exact : Datum::Real(a.approximate); };
  if (type == Type::kInterval) {
    return give(OfInterval(field, Interval::Of(value), arena));
  }
  if (type == Type::kTime) {
    return give(OfClock(field, value.integer));
  }
  const bool is_date = type == Type::kDate;
  const bool of_zone = field >= Field::kZone && field <= Field::kZoneMinute;
  RequireField(!is_date || (field > Field::kHour && !of_zone));
  if (is_date ? IsInfiniteDate(value.integer) : IsInfiniteTimestamp(value.integer)) {
    const double infinity = value.integer < 0 ? -HUGE_VAL : HUGE_VAL;
    const bool grows = field >= Field::kYear && field <= Field::kIsoYear && !of_zone;
    return grows ? give({numeric::FromFloat(infinity, Type::kDouble, arena), infinity}) : Datum::Null();
  }
  RequireField(!of_zone || type == Type::kTimestamptz);
  return give(is_date ? OfDay(field, value.integer) : OfTimestamp(field, value.integer, zone, arena));
}

int64_t Truncate(int64_t code, int64_t timestamp, const Zone& zone) {
  const Field unit = CheckedField(code, Field::kZoneMinute);
  RequireField(unit <= Field::kMillennium);
  if (IsInfiniteTimestamp(timestamp)) {
    return timestamp;
  }
  const int64_t local = zone.Local(timestamp);
  if (unit <= Field::kHour) {
    return FiniteTimestamp(timestamp - FloorMod(local, kMicrosIn[code]));
  }
  return FiniteTimestamp(zone.Instant(ClockAt(FirstDayOf(unit, DateOf(local)), 0)));
}

Datum Truncate(int64_t code, const Interval& interval, Arena& arena) {
  constexpr std::array<int64_t, 6> kMonthsIn{1, 3, 12, 120, 1200, 12'000};
  const Field unit = CheckedField(code, Field::kZoneMinute);
  RequireField(unit <= Field::kMillennium && unit != Field::kWeek);
  const int64_t months = unit <= Field::kDay ? 1 : kMonthsIn[code - static_cast<int64_t>(Field::kMonth)];
  return Interval::Pack(unit <= Field::kHour ? interval.time - interval.time % kMicrosIn[code] : 0,
                        unit <= Field::kDay ? interval.days : 0, interval.months - interval.months % months, arena);
}

}  // namespace fedb::datetime
