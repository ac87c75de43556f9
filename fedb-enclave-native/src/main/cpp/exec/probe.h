#pragma once

#include "exec/evaluator.h"
#include "exec/frontier.h"

namespace fedb {

struct Matches {
  static constexpr size_t kWordSlots = 64;

  // A bit for each slot from the first on, which is a multiple of kWordSlots.
  struct Word {
    uint64_t first;
    uint64_t bits;
  };

  // Words must come in order.
  void Add(Word word) {
    count += __builtin_popcountll(word.bits);
    if (!words.empty() && words.back().first == word.first) {
      words.back().bits |= word.bits;
    } else if (word.bits != 0) {
      words.push_back(word);
    }
  }

  std::vector<Word> words;
  uint64_t count = 0;
  uint64_t lowest = 0;   // A slot that no value lies below.
  uint64_t horizon = 0;  // A slot: every value below it was considered.
  uint64_t live_values = 0;
  bool before_nulls = false;  // It stopped at a frontier that NULL lies beyond.
};

// Resets the evaluator as it goes. With a frontier, it may leave out the values beyond a cutoff that it sets there.
// An optional probe that would cost too much is left out: its horizon is 0.
// Any probe is optional if other conditions leave only a tiny share of its column's rows.
Matches Probe(const ProbeSlot& probe, Evaluator& evaluator, Frontier* frontier = nullptr, double share_left = 1);

// Tells the probes that were left out what that has cost.
void NoteInput(const Stage& stage, size_t bytes);

}  // namespace fedb
