#pragma once

#include "base/arena.h"
#include "value/zone.h"

// Casts from and to text. A notation whose meaning depends on PostgreSQL's version or settings fails with 0A000.
namespace fedb::notation {

bool ReadBoolean(Bytes text);
Datum ReadUuid(Bytes text, Arena& arena);

// Gives a numeric, which the caller fits to its type.
Datum ReadInteger(Bytes text, Arena& arena);
Datum ReadNumeric(Bytes text, Arena& arena);
double ReadFloat(Bytes text, Type type, Arena& arena);

// A date or a timestamp, written year first and without a zone.
int64_t ReadMoment(Bytes text, Type type);

Buffer WriteUuid(Bytes uuid);

// A date, a time or either timestamp, as with DateStyle ISO.
Buffer WriteMoment(int64_t value, Type type, const datetime::Zone& zone);

}  // namespace fedb::notation
