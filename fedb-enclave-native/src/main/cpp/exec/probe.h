#pragma once

#include "exec/evaluator.h"
#include "exec/frontier.h"

namespace fedb {

struct Matches {
  std::vector<uint64_t> slots;  // Ascending.
  uint64_t horizon = 0;         // A slot: every value below it was considered.
  uint64_t live_values = 0;
};

// Resets the evaluator as it goes. With a frontier, it may leave out the values beyond a cutoff that it sets there.
Matches Probe(const ProbeSlot& probe, Evaluator& evaluator, Frontier* frontier = nullptr);

}  // namespace fedb
