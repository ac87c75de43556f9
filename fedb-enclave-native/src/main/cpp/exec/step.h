#pragma once

#include <memory>

#include "exec/evaluator.h"
#include "exec/frontier.h"
#include "value/codec.h"

namespace fedb {

constexpr uint64_t kUnlimited = UINT64_MAX;

// What a Recheck fails with.
constexpr std::string_view kSerializationFailure = "40001";

// A running operator. A streaming one changes each chunk as it passes. A blocking one keeps the rows, leaves the
// chunk empty, and gives its own rows once its input has ended.
class Step {
 public:
  virtual ~Step() = default;

  // The chunk is not empty.
  virtual void Process(Chunk& chunk) = 0;

  // Gives up to so many of the rows that it kept, or none when there are no more.
  virtual Chunk Drain(size_t /*max_rows*/) { return {}; }

  // Gives up to so many of the rows that the last Process made but could not leave in its chunk.
  virtual Chunk Overflow(size_t /*max_rows*/) { return {}; }

  // The fewest further input rows that could be enough, given how many output rows would be.
  virtual uint64_t Demand(uint64_t downstream) const { return downstream; }

  virtual Frontier* frontier() { return nullptr; }
};

std::unique_ptr<Step> MakeGroupStep(const Group& group, Evaluator& evaluator, Budget& budget);

std::unique_ptr<Step> MakeJoinStep(const Join& join, Evaluator& evaluator, Budget& budget);

std::unique_ptr<Step> MakeWindowStep(const Window& window, Evaluator& evaluator, Budget& budget);

std::unique_ptr<Step> MakeRecurseStep(const Recurse& recurse, Evaluator& evaluator, Budget& budget);
std::unique_ptr<Step> MakeExpandStep(const Expand& expand, Evaluator& evaluator, Budget& budget);
std::unique_ptr<Step> MakeRepeatStep(const Repeat& repeat, Evaluator& evaluator, Budget& budget);

// Keeps only the first `reach` rows.
std::unique_ptr<Step> MakeSortStep(const Sort& sort, uint64_t reach, Evaluator& evaluator, Budget& budget);

inline const Vector* EvaluateKeys(const Sort& sort, const Chunk& chunk, Evaluator& evaluator) {
  auto* keys = evaluator.scratch().Allocate<Vector>(sort.keys.size());
  for (size_t i = 0; i < sort.keys.size(); i++) {
    keys[i] = evaluator.Evaluate(sort.keys[i].value, chunk);
  }
  return keys;
}

// Appends bytes that compare as the row sorts.
inline void AppendKeys(const Sort& sort, const Vector* keys, Row row, Buffer& out) {
  for (size_t i = 0; i < sort.keys.size(); i++) {
    AppendKey(sort.keys[i].value.type, keys[i][row], out, sort.keys[i].order);
  }
}

// A dense copy of the selected rows that lives as long as the arena.
inline Chunk RetainChunk(const Chunk& chunk, Arena& arena) {
  return BuildChunk(chunk.width, chunk.count, arena,
                    [&](size_t row, size_t column) { return Retain(chunk.columns[column][chunk.rows[row]], arena); });
}

// A copy of one row that lives as long as the arena.
inline const Datum* RetainRow(const Vector* columns, size_t width, Row row, Arena& arena) {
  auto* copy = arena.Allocate<Datum>(width);
  for (size_t column = 0; column < width; column++) {
    copy[column] = Retain(columns[column][row], arena);
  }
  return copy;
}

}  // namespace fedb
