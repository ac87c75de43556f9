#pragma once

#include "exec/evaluator.h"

namespace fedb {

// Ordered, disjoint ranges that hold the key of every value of column 0 for which the predicate is true.
std::vector<KeyRange> BoundsOf(const Expr& predicate, int32_t order, Evaluator& evaluator);

// The order of a collation by which it compares, or Index::kOwnOrder.
int32_t CollationIn(const Expr& predicate);

}  // namespace fedb
