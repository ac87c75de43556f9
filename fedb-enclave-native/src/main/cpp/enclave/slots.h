#pragma once

#include "enclave/log.h"
#include "exec/probe.h"
#include "exec/row_spool.h"

namespace fedb {

// What a session lends to the slots of its requests.
struct SlotTools {
  SlotTools(Log& log, const platform::Key& tag_key) : journal(log), tags(tag_key) {}

  Journal journal;
  platform::Hmac tags;
};

struct SlotSummary {
  uint64_t slots_used = 0;
  bool put = false;
};

// Appends each slot's result. `rows` are those that the stage before left, or null in the first stage.
SlotSummary WriteSlots(const Stage& stage, RowSpool* rows, Evaluator& evaluator, Frontier* frontier, SlotTools& tools,
                       Buffer& out);

}  // namespace fedb
