#include "value/notation.h"

#include <cmath>

#include "value/digests.h"
#include "value/numeric.h"

namespace fedb::notation {
namespace {

using datetime::kHour;
using datetime::kMinute;
using datetime::kSecond;

constexpr Bytes kHexDigits = "0123456789abcdef";

void RequireSyntax(bool valid) { Require(valid, sqlstate::kInvalidText, "invalid input syntax for the cast's type"); }

void RequireKnown(bool known) {
  Require(known, sqlstate::kNotSupported, "this notation is not supported in a cast of confidential text");
}

Buffer Lowered(Bytes text) {
  Buffer lowered(text);
  for (char& letter : lowered) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter ^ 0x20) : letter;
  }
  return lowered;
}

// In lower case, and without the white space around it.
Buffer Normalized(Bytes text) {
  constexpr Bytes kSpace = " \t\n\v\f\r";
  text = text.substr(0, text.find_last_not_of(kSpace) + 1);
  return Lowered(text.substr(std::min(text.size(), text.find_first_not_of(kSpace))));
}

bool Accept(Bytes& text, char wanted) {
  const bool found = !text.empty() && text[0] == wanted;
  text.remove_prefix(found ? 1 : 0);
  return found;
}

bool AcceptMinus(Bytes& text) { return !Accept(text, '+') && Accept(text, '-'); }

Bytes TakeDigits(Bytes& text) {
  const Bytes digits = text.substr(0, text.find_first_not_of(kHexDigits.substr(0, 10)));
  text.remove_prefix(digits.size());
  return digits;
}

int64_t TakeNumber(Bytes& text, size_t fewest_digits, size_t most_digits) {
  const Bytes digits = TakeDigits(text);
  RequireKnown(digits.size() >= fewest_digits && digits.size() <= most_digits);
  int64_t number = 0;
  for (const char digit : digits) {
    number = number * 10 + (digit - '0');
  }
  return number;
}

// Only some versions of PostgreSQL read underscores and other bases.
void RequireEndOfNumber(Bytes digits, Bytes rest) {
  RequireKnown(rest.empty() || (rest[0] != '_' && (digits != "0" || Bytes("xob").find(rest[0]) == Bytes::npos)));
  RequireSyntax(rest.empty());
}

void RequireFieldRange(bool valid) {
  Require(valid, sqlstate::kDatetimeOverflow, "date/time field value out of range");
}

int64_t TakeTime(Bytes& text) {
  const int64_t hour = TakeNumber(text, 1, 2);
  RequireKnown(Accept(text, ':'));
  const int64_t minute = TakeNumber(text, 1, 2);
  int64_t micros = 0;
  if (Accept(text, ':')) {
    micros = TakeNumber(text, 1, 2) * kSecond;
    if (Accept(text, '.')) {
      const size_t before = text.size();
      const int64_t fraction = TakeNumber(text, 1, 6);
      micros += fraction * numeric::kPowersOfTen[6 - (before - text.size())];
    }
  }
  const int64_t time = hour * kHour + minute * kMinute + micros;
  RequireFieldRange(minute < 60 && micros < kMinute + kSecond && time <= datetime::kDay);
  return time;
}

Buffer Padded(int64_t number, size_t digits) {
  const Buffer text = std::to_string(number);
  return Buffer(digits - std::min(digits, text.size()), '0') + text;
}

Buffer TimeText(int64_t time) {
  Buffer text = Padded(time / kHour, 2) + ':' + Padded(time / kMinute % 60, 2) + ':' + Padded(time / kSecond % 60, 2);
  if (time % kSecond != 0) {
    text += '.' + Padded(time % kSecond, 6);
    text.resize(text.find_last_not_of('0') + 1);
  }
  return text;
}

Buffer OffsetText(int64_t offset) {
  Buffer text = (offset < 0 ? '-' : '+') + TimeText(std::abs(offset));
  text.resize(text.size() - (offset % kMinute == 0 ? 3 : 0) - (offset % kHour == 0 ? 3 : 0));
  return text;
}

}  // namespace

bool ReadBoolean(Bytes text) {
  const Buffer word = Normalized(text);
  const auto starts = [&](Bytes full) { return !word.empty() && full.substr(0, word.size()) == word; };
  const bool yes = starts("true") || starts("yes") || word == "on" || word == "1";
  RequireSyntax(yes || starts("false") || starts("no") || word == "of" || word == "off" || word == "0");
  return yes;
}

Datum ReadUuid(Bytes text, Arena& arena) {
  constexpr size_t kDigits = 32;
  const Buffer lowered = Lowered(text);
  Bytes rest = lowered;
  const bool braced = Accept(rest, '{');
  std::array<char, kDigits / 2> uuid{};
  for (size_t i = 0; i < kDigits; i++) {
    if (i > 0 && i % 4 == 0) {
      Accept(rest, '-');
    }
    const size_t digit = rest.empty() ? Bytes::npos : kHexDigits.find(rest[0]);
    RequireSyntax(digit != Bytes::npos);
    uuid[i / 2] = static_cast<char>(static_cast<uint8_t>(uuid[i / 2]) << 4 | digit);
    rest.remove_prefix(1);
  }
  RequireSyntax(rest == (braced ? "}" : ""));
  return Datum::Of(arena.Copy(View(uuid)));
}

Datum ReadInteger(Bytes text, Arena& arena) {
  const Buffer word = Normalized(text);
  Bytes rest = word;
  const bool negative = AcceptMinus(rest);
  const Bytes digits = TakeDigits(rest);
  RequireSyntax(!digits.empty());
  RequireEndOfNumber(digits, rest);
  return numeric::OfDigits(digits, 0, negative, arena);
}

Datum ReadNumeric(Bytes text, Arena& arena) {
  const Buffer word = Normalized(text);
  Bytes rest = word;
  const bool negative = AcceptMinus(rest);
  if (word == "nan" || rest == "inf" || rest == "infinity") {
    return numeric::FromFloat((word == "nan" ? NAN : HUGE_VAL) * (negative ? -1 : 1), Type::kDouble, arena);
  }
  const Bytes whole = TakeDigits(rest);
  const Bytes fraction = Accept(rest, '.') ? TakeDigits(rest) : Bytes();
  RequireKnown(rest.substr(0, 3) != "nan");
  RequireSyntax(!whole.empty() || !fraction.empty());
  auto scale = static_cast<int64_t>(fraction.size());
  if (Accept(rest, 'e')) {
    const int64_t sign = AcceptMinus(rest) ? -1 : 1;
    scale -= sign * TakeNumber(rest, 1, 4);
  }
  RequireEndOfNumber(whole, rest);
  return numeric::OfDigits(Buffer(whole).append(fraction), scale, negative, arena);
}

double ReadFloat(Bytes text, Type type, Arena& arena) {
  const double value = numeric::ToFloat(ReadNumeric(text, arena), type);
  // A numeric has no negative zero.
  return value == 0 && Normalized(text)[0] == '-' ? -0.0 : value;
}

int64_t ReadMoment(Bytes text, Type type) {
  const Buffer word = Normalized(text);
  if (word == "infinity" || word == "-infinity") {
    const int64_t date = word[0] == '-' ? INT32_MIN : INT32_MAX;
    return type == Type::kDate ? date : datetime::Midnight(date);
  }
  Require(!word.empty(), sqlstate::kInvalidDatetime, "invalid input syntax for a date or timestamp");
  Bytes rest = word;
  const int64_t year = TakeNumber(rest, 4, 7);
  RequireKnown(Accept(rest, '-'));
  const int64_t month = TakeNumber(rest, 1, 2);
  RequireKnown(Accept(rest, '-'));
  const int64_t day = TakeNumber(rest, 1, 2);
  const int64_t time = Accept(rest, ' ') || Accept(rest, 't') ? TakeTime(rest) : 0;
  RequireKnown(rest.empty());
  const int64_t date = datetime::MakeDate(year, month, day);
  return type == Type::kDate ? date : datetime::FiniteTimestamp(datetime::ClockAt(date, time));
}

Buffer WriteUuid(Bytes uuid) {
  Buffer text = digests::ToHex(uuid);
  for (const size_t at : {20, 16, 12, 8}) {
    text.insert(at, 1, '-');
  }
  return text;
}

Buffer WriteMoment(int64_t value, Type type, const datetime::Zone& zone) {
  if (type == Type::kTime) {
    return TimeText(value);
  }
  const bool is_date = type == Type::kDate;
  if (is_date ? datetime::IsInfiniteDate(value) : datetime::IsInfiniteTimestamp(value)) {
    return value < 0 ? "-infinity" : "infinity";
  }
  const int64_t local = zone.Local(value);
  const auto [year, month, day] = datetime::CivilOf(is_date ? value : datetime::DateOf(local));
  Buffer text = Padded(year > 0 ? year : 1 - year, 4) + '-' + Padded(month, 2) + '-' + Padded(day, 2);
  text += is_date ? "" : ' ' + TimeText(datetime::TimeOf(local));
  text += type == Type::kTimestamptz ? OffsetText(local - value) : "";
  return year > 0 ? text : text + " BC";
}

}  // namespace fedb::notation
