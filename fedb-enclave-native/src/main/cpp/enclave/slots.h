#pragma once

#include "enclave/log.h"
#include "exec/probe.h"
#include "exec/row_spool.h"

namespace fedb {

// The keys for tags, by the number of the first unique key that each is for. There must be one.
struct TagKeys : std::map<int32_t, platform::Hmac> {
  // The message starts with its unique key's number.
  std::array<char, 32> Sign(Bytes message) {
    const auto later = upper_bound(Reader(message).Read<int32_t>());
    return (later == begin() ? later : std::prev(later))->second.Sign(message);
  }
};

// What a session lends to the slots of its requests.
struct SlotTools {
  explicit SlotTools(Log& log) : journal(log) {}

  Journal journal;
  TagKeys tags;
};

struct SlotSummary {
  uint64_t slots_used = 0;
  bool put = false;
};

// Appends each slot's result. `rows` are those that the stage before left, or null in the first stage.
SlotSummary WriteSlots(const Stage& stage, RowSpool* rows, Evaluator& evaluator, Frontier* frontier, SlotTools& tools,
                       Buffer& out);

}  // namespace fedb
