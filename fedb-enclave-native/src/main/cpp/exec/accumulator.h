#pragma once

#include "exec/program.h"
#include "exec/vector.h"

namespace fedb {

// One aggregate's state for one group.
struct Accumulator {
  Int128 total = 0;  // Of integers, or of the small numerics not yet added to `value`.
  Datum value = Datum::Null();
  int64_t count = 0;
  double squares = 0;
  char* room = nullptr;  // Reused for the bytes of `value`, so that a long input does not grow the arena.
  uint32_t room_size = 0;
  int scale = 0;  // Of `total`.
};

// Where accumulators take memory from.
struct AccumulatorMemory {
  Arena& lasting;
  Arena& scratch;
};

// Adds each selected row's value to states[groups[row]].
void Accumulate(const Aggregate& aggregate, const Chunk& chunk, Vector values, const size_t* groups,
                Accumulator* states, AccumulatorMemory memory);

Datum FinishAggregate(const Aggregate& aggregate, const Accumulator& state, Arena& scratch);

}  // namespace fedb
