#pragma once

#include "exec/evaluator.h"

namespace fedb {

// Ordered, disjoint ranges that hold the key of every value of column 0 for which the predicate is true.
std::vector<KeyRange> BoundsOf(const Expr& predicate, Evaluator& evaluator);

}  // namespace fedb
