#pragma once

#include "exec/accumulator.h"
#include "exec/evaluator.h"
#include "exec/sorter.h"

namespace fedb {

// The values of an aggregate that takes them in an order of its own, kept until all have come.
class SortedValues {
 public:
  SortedValues(const Aggregate& aggregate, Evaluator& evaluator, Budget& budget)
      : aggregate_(aggregate),
        evaluator_(evaluator),
        sorter_(budget, Sorter::ShortestKey(aggregate.sorted_by)),
        charge_(budget),
        state_memory_(budget) {}

  // Of all the values that it has had.
  size_t bytes() const { return bytes_; }

  void Add(const Chunk& chunk, Vector values, const size_t* groups);

  // Once all values have come, gives each group's result in turn. It is valid until the evaluator is reset.
  Datum Finish(size_t group);

 private:
  template <typename Visit>
  void Take(size_t count, Visit visit);

  Datum Mode(size_t count);
  Datum Percentile(size_t count);

  const Aggregate& aggregate_;
  Evaluator& evaluator_;
  Sorter sorter_;
  Charge charge_;
  std::vector<size_t> counts_;  // By group.
  size_t bytes_ = 0;
  Arena state_memory_;
  Accumulator state_;
};

}  // namespace fedb
