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
  int scale = 0;                   // Of `total`.
  Accumulator* squared = nullptr;  // For the variance of numerics, the sum of their squares.
};

// Where accumulators take memory from.
struct AccumulatorMemory {
  Arena& lasting;
  Arena& scratch;
};

// Adds each selected row's value to states[groups[row]].
void Accumulate(const Aggregate& aggregate, const Chunk& chunk, Vector values, const size_t* groups,
                Accumulator* states, AccumulatorMemory memory);

// The group of each row, where there is only one.
inline constexpr std::array<size_t, kChunkRows> kOneGroup{};

// Adds values that lie side by side to one state.
void AccumulateAll(const Aggregate& aggregate, const Datum* values, size_t count, Accumulator& state,
                   AccumulatorMemory memory);

// Empties the state, and keeps its memory.
void Restart(Accumulator& state);

// Whether Merge gives just what adding the values one by one would. Sums of floats would round differently.
bool CanMerge(const Aggregate& aggregate);

// Adds the values that another state has had.
void Merge(const Aggregate& aggregate, const Accumulator& later, Accumulator& state, AccumulatorMemory memory);

Datum FinishAggregate(const Aggregate& aggregate, const Accumulator& state, Arena& scratch);

}  // namespace fedb
