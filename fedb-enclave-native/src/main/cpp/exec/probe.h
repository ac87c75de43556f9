#pragma once

#include "exec/evaluator.h"

namespace fedb {

struct Matches {
  std::vector<uint64_t> slots;  // Ascending.
  uint64_t horizon = 0;         // A slot: every value below it was considered.
  uint64_t live_values = 0;
};

// Resets the evaluator as it goes.
Matches Probe(const ProbeSlot& probe, Evaluator& evaluator);

}  // namespace fedb
