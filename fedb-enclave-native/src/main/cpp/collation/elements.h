#pragma once

#include "collation/table.h"

namespace fedb::collation {

// Cuts text into the characters and contractions that an order weighs. Writes at most a cell a byte, and counts them.
size_t FindElements(Bytes text, const Table& table, Cell* out);

}  // namespace fedb::collation
