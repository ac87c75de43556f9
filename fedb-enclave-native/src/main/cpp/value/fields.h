#pragma once

#include "value/interval.h"

// The fields of dates, times and intervals: what extract gives and what date_trunc cuts at.
namespace fedb::datetime {

// The code that the functions below take for a field's name. They fail on that of an unknown name.
int64_t FieldCode(Bytes name);

// The result type is numeric for extract and double precision for date_part. A timestamp's zone is UTC.
Datum Extract(int64_t code, Type type, const Datum& value, const Zone& zone, Type result, Arena& arena);

int64_t Truncate(int64_t code, int64_t timestamp, const Zone& zone);
Datum Truncate(int64_t code, const Interval& interval, Arena& arena);

}  // namespace fedb::datetime
