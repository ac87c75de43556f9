#pragma once

#include "value/text.h"

// PostgreSQL's string functions. Positions count characters from 1. A result may point into an operand.
namespace fedb::text {

Bytes Substring(Bytes text, int64_t start, int64_t count);

// A negative count keeps all but so many characters.
Bytes Left(Bytes text, int64_t count);
Bytes Right(Bytes text, int64_t count);

Bytes TrimStart(Bytes text, Bytes characters);
Bytes TrimEnd(Bytes text, Bytes characters);

// Zero if it is not there.
int64_t Position(Bytes text, Bytes sought);

// A negative number counts from the end.
Bytes SplitPart(Bytes text, Bytes delimiter, int64_t number);

Bytes Join(Bytes a, Bytes b, Bytes c, Arena& arena);
Bytes Replace(Bytes text, Bytes sought, Bytes replacement, Arena& arena);
Bytes Overlay(Bytes text, Bytes replacement, int64_t start, int64_t count, Arena& arena);
Bytes Repeat(Bytes text, int64_t times, Arena& arena);
Bytes Reverse(Bytes text, Arena& arena);

Bytes Translate(Bytes text, Bytes from, Bytes to, Arena& arena);

// As initcap does under the C collation, or else under one of the C library's UTF-8 locales.
Bytes Capitalize(Bytes text, bool ascii_only, Arena& arena);

enum class Side : uint8_t { kStart, kEnd };
Bytes Pad(Bytes text, int64_t length, Bytes fill, Side side, Arena& arena);

// Zero for an empty text.
int64_t FirstCodePoint(Bytes text);
Bytes OfCodePoint(int64_t code, Arena& arena);

}  // namespace fedb::text
