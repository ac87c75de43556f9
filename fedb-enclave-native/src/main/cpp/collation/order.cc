#include "collation/collation.h"

namespace fedb::collation {

bool IsOrder(int32_t /*order*/) { return false; }

Bytes SortKey(Bytes /*text*/, int32_t /*order*/, Arena& /*arena*/) {
  Fail(sqlstate::kNotSupported, "the enclave does not know the collation");
}

int Compare(Bytes a, Bytes b, int32_t order, Arena& scratch) {
  const Arena::Mark mark = scratch.mark();
  const int result = SortKey(a, order, scratch).compare(SortKey(b, order, scratch));
  scratch.Rewind(mark);
  return result;
}

}  // namespace fedb::collation
