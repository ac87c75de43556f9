#pragma once

#include "base/arena.h"
#include "value/zone.h"

// Runs the patterns that the driver has compiled (docs/formats.md).
namespace fedb::patterns {

// A time of day, or a finite timestamp, as to_char writes it.
Buffer Format(int64_t moment, Type type, const datetime::Zone& zone, Bytes pattern, Arena& arena);

// Whether a regular expression matches, in time proportional to the text's length times the automaton's.
bool Matches(Bytes text, Bytes automaton);

}  // namespace fedb::patterns
