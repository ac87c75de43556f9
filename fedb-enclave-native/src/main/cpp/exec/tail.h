#pragma once

#include "exec/step.h"

namespace fedb {

// Runs a stage's operators. Callers feed no more rows than are in demand, so that, as in PostgreSQL, a row that a
// limit never reaches cannot raise an error.
class Tail {
 public:
  // Fails on a negative limit or offset.
  Tail(const std::vector<Operator>& operators, Evaluator& evaluator, Budget& budget);

  // The fewest further input rows that could be enough: 0 once a limit is satisfied, or kUnlimited.
  uint64_t Demand() const { return DemandAt(0); }

  // That of the first sort, if there is one.
  Frontier* frontier() const;

  // Gives the rows that come out, perhaps none.
  Chunk Feed(const Chunk& chunk) { return RunFrom(0, chunk); }

  // A join makes many rows of one. Until this gives nothing, neither Feed nor Drain may be called.
  std::optional<Chunk> Resume();

  // Once the input has ended, gives more rows, perhaps none, until it gives nothing.
  std::optional<Chunk> Drain();

 private:
  uint64_t DemandAt(size_t step) const;
  Chunk RunFrom(size_t step, Chunk chunk);

  std::vector<std::unique_ptr<Step>> steps_;
  size_t draining_ = 0;
};

}  // namespace fedb
