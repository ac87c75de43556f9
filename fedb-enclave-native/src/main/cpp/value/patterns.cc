#include "value/patterns.h"

#include <utility>

#include "collation/characters.h"
#include "value/fields.h"

namespace fedb::patterns {
namespace {

// The numbers that an item of a format can show, in the order of io.fedb.jdbc.pattern.MomentFormat.Quantity.
using Quantities = std::array<int64_t, 21>;

Quantities QuantitiesOf(int64_t moment, Type type, const datetime::Zone& zone, Arena& arena) {
  static const int64_t iso_year = datetime::FieldCode("isoyear");
  static const int64_t iso_week = datetime::FieldCode("week");
  static const int64_t century = datetime::FieldCode("century");
  const int64_t local = zone.Local(moment);
  const int64_t time = type == Type::kTime ? moment : datetime::TimeOf(local);
  const int64_t day = datetime::DateOf(local);
  const auto field = [&](int64_t code) {
    return std::abs(datetime::Extract(code, Type::kDate, Datum::Integer(day), {}, Type::kNumeric, arena).integer);
  };
  const datetime::Civil date = datetime::CivilOf(day);
  const int64_t day_of_year = day - datetime::DayOf(date.year, 1, 0);
  const int64_t weekday = datetime::WeekdayOf(day);
  const int64_t week = field(iso_week);
  const int64_t offset = std::abs(local - moment);
  return {0,
          time,
          (time / datetime::kHour + 11) % 12 + 1,
          local < moment ? 1 : 0,
          offset,
          offset % datetime::kHour == 0 ? 60 : offset / datetime::kMinute % 60,
          date.year > 0 ? 0 : 1,
          field(century),
          date.year > 0 ? date.year : 1 - date.year,
          (date.month + 2) / 3,
          date.month,
          date.day,
          (date.day + 6) / 7,
          day_of_year,
          (day_of_year + 6) / 7,
          weekday % 7 + 1,
          field(iso_year),
          week,
          weekday,
          7 * (week - 1) + weekday,
          day - datetime::kFirstDate};
}

// All paths through a nondeterministic automaton at once.
class Matcher {
 public:
  explicit Matcher(Bytes automaton) : in_(automaton), states_(in_.Sized()), reached_(states_.size() / kStateSize) {}

  bool Run(Bytes text) {
    pending_.push_back(0);
    for (size_t step = 1;; step++) {
      const char32_t c = collation::TakeCharacter(text);
      while (!pending_.empty()) {
        const uint32_t state = pending_.back();
        pending_.pop_back();
        in_.Expect(state < reached_.size());
        if (std::exchange(reached_[state], step) != step && Enter(state, step == 1, c)) {
          return true;
        }
      }
      if (next_.empty()) {
        return false;
      }
      pending_.swap(next_);
    }
  }

 private:
  enum class Kind : uint8_t { kAccept, kFork, kAtStart, kAtEnd, kOneOf, kRefuseOneOf };
  static constexpr size_t kStateSize = 9;
  static constexpr size_t kRangeSize = 8;

  // The character is the next one, or 0 at the end. Gives whether the state accepts.
  bool Enter(uint32_t state, bool at_start, char32_t c) {
    const char* at = states_.data() + state * kStateSize;
    const auto kind = static_cast<Kind>(*at);
    const auto a = Load<uint32_t>(at + 1);
    const auto b = Load<uint32_t>(at + 5);
    if (kind == Kind::kFork) {
      pending_.push_back(a);
      pending_.push_back(b);
    } else if ((kind == Kind::kAtStart && at_start) || (kind == Kind::kAtEnd && c == 0)) {
      pending_.push_back(state + 1);
    } else if (kind >= Kind::kOneOf) {
      const bool found = c != 0 && InRanges(c, a, b);
      Require(!found || kind == Kind::kOneOf, sqlstate::kNotSupported,
              "a regular expression's character class met a character that collation libraries class differently");
      if (found == (kind == Kind::kOneOf)) {
        (found ? next_ : pending_).push_back(state + 1);
      }
    }
    return kind == Kind::kAccept;
  }

  bool InRanges(char32_t c, size_t first, size_t end) const {
    in_.Expect(end <= in_.rest().size() / kRangeSize);
    while (first < end) {
      const size_t middle = (first + end) / 2;
      const char* range = in_.rest().data() + middle * kRangeSize;
      if (c < Load<uint32_t>(range)) {
        end = middle;
      } else if (c > Load<uint32_t>(range + 4)) {
        first = middle + 1;
      } else {
        return true;
      }
    }
    return false;
  }

  Reader in_;
  Bytes states_;
  std::vector<size_t> reached_;  // The last step at which each state was entered.
  std::vector<uint32_t> pending_;
  std::vector<uint32_t> next_;
};

}  // namespace

Buffer Format(int64_t moment, Type type, const datetime::Zone& zone, Bytes pattern, Arena& arena) {
  const Quantities quantities = QuantitiesOf(moment, type, zone, arena);
  Buffer text;
  for (Reader in(pattern); !in.done();) {
    const size_t quantity = in.Read<uint8_t>();
    const auto divisor = in.Read<int64_t>();
    const auto modulus = in.Read<int32_t>();
    const size_t digits = in.Read<uint8_t>();
    in.Expect(quantity < quantities.size() && divisor > 0 && modulus > 0);
    const auto number = static_cast<size_t>(quantities[quantity] / divisor % modulus);
    const size_t names = in.Count();
    if (names == 0) {
      const Buffer written = std::to_string(number);
      text.append(digits - std::min(digits, written.size()), '0').append(written);
    }
    for (size_t i = 0; i < names; i++) {
      const Bytes name = in.Sized();
      text += i == number % names ? name : Bytes();
    }
  }
  return text;
}

bool Matches(Bytes text, Bytes automaton) { return Matcher(automaton).Run(text); }

}  // namespace fedb::patterns
