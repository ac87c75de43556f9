#pragma once

#include "exec/program.h"

namespace fedb {

// Whether the call has operands that it is defined on, and the right type for them.
bool IsWellTyped(const Expr& call);

bool IsWellTyped(const Aggregate& aggregate);

}  // namespace fedb
