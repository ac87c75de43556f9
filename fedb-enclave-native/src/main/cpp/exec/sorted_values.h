#pragma once

#include "exec/accumulator.h"
#include "exec/evaluator.h"

namespace fedb {

// The values of an aggregate that takes them in an order of its own, kept until all have come.
class SortedValues {
 public:
  SortedValues(const Aggregate& aggregate, Evaluator& evaluator, Budget& budget)
      : aggregate_(aggregate), evaluator_(evaluator), values_(budget), charge_(budget) {}

  void Add(const Chunk& chunk, Vector values, const size_t* groups);

  // Once all values have come, gives each group's result in turn. It is valid until the evaluator is reset.
  Datum Finish(size_t group);

 private:
  struct Entry {
    size_t group;
    Bytes key;
    Datum value;
  };

  static Datum Mode(const Entry* entries, size_t count);
  Datum Percentile(const Entry* entries, size_t count);

  const Aggregate& aggregate_;
  Evaluator& evaluator_;
  Arena values_;
  Charge charge_;
  std::vector<Entry> entries_;
  size_t finished_ = 0;
  Accumulator state_;
};

}  // namespace fedb
