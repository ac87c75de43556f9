#pragma once

#include "value/order.h"

namespace fedb {

// Lets a sort under a limit be fed only the rows whose first key comes early in its column's index. The index also has
// values that the statement does not see, so this is a bet: if too few rows come, the stage runs again for more.
struct Frontier {
  KeyOrder order;
  uint64_t reach = 0;    // The rows that the limit needs.
  unsigned attempt = 0;  // The bets lost so far.
  Buffer cutoff;         // Rows whose sort key is not below this are dropped; none are if it is empty.
  uint64_t rows = 0;     // The rows that the sort holds.

  // How many of the index's values to bet on.
  uint64_t Stake() const { return reach > (1 << 20) || attempt > 8 ? UINT64_MAX : (2 * reach + 8) << (4 * attempt); }

  bool IsLost() const { return !cutoff.empty() && rows < reach; }
};

}  // namespace fedb
