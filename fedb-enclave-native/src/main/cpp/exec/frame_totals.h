#pragma once

#include "exec/accumulator.h"

namespace fedb {

// Rows of a partition, from `start` up to `end`.
struct Span {
  size_t start = 0;
  size_t end = 0;

  size_t size() const { return end - start; }
};

// A frame, in order: what lies before the excluded rows, the current row if it is kept among them, and what lies after.
using Spans = std::array<Span, 3>;

// An aggregate over the frames of one partition. A frame that only grows adds its new values. One that moves is put
// together from the totals of blocks, of blocks of blocks and so on, in logarithmic time.
class FrameTotals {
 public:
  // Results live as long as `memory.lasting`. The scratch arena is reset for each.
  FrameTotals(const Aggregate& aggregate, const std::vector<Datum>& values, AccumulatorMemory memory, Budget& budget)
      : aggregate_(aggregate), values_(values), memory_(memory), charge_(budget) {}

  Datum Of(const Spans& frame);

 private:
  void Add(Span span);
  void AddLevel(size_t level, Span span, Accumulator& state);
  void AddEach(size_t level, Span span, Accumulator& state);
  void BuildLevels();

  const Aggregate& aggregate_;
  const std::vector<Datum>& values_;
  AccumulatorMemory memory_;
  Charge charge_;
  std::vector<std::vector<Accumulator>> levels_;  // Above level 0, which is the values.
  Accumulator state_;
  std::optional<Span> held_;  // What the state has had, if that is one span.
  std::optional<Datum> result_;
};

}  // namespace fedb
