#pragma once

#include "base/arena.h"

// Orders valid UTF-8, and changes its case, as PostgreSQL's collations do. An order or a case rule is an option of
// io.fedb.protocol.program.TextRules.
namespace fedb::collation {

// False for code-point order, which needs none of this.
bool IsOrder(int32_t order);

// Bytes that compare as the text does. Only equal texts have equal keys.
Bytes SortKey(Bytes text, int32_t order, Arena& arena);

// Leaves the arena as it was.
int Compare(Bytes a, Bytes b, int32_t order, Arena& scratch);

enum class Case : uint8_t { kUpper, kLower };

bool IsCaseRule(int32_t rule);

Bytes ChangeCase(Bytes text, Case to, int32_t rule, Arena& arena);

}  // namespace fedb::collation
