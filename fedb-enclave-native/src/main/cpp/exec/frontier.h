#pragma once

#include <cmath>

#include "value/order.h"

namespace fedb {

// Lets a sort under a limit be fed only the rows whose first key comes early in its column's index. The index also has
// values that the statement does not see, so this is a bet: if too few rows come, the stage runs again for more.
class Frontier {
 public:
  KeyOrder order;
  int32_t collation = 0;  // The order under which the first key is a sort key, if it is one.
  uint64_t reach = 0;     // The rows that the limit needs.
  unsigned attempt = 0;   // The bets lost so far.
  Buffer cutoff;          // Rows whose sort key is not below this are dropped; none are if it is empty.
  uint64_t rows = 0;      // The most rows that the sort has held.

  // How many of the index's values to bet on, if earlier runs needed so many for each row.
  uint64_t Stake(double values_per_row) const {
    const auto needed = static_cast<double>(reach);
    const double margin = (values_per_row - 1) * (needed / 2 + 2);
    const double stake = std::ldexp(needed * values_per_row + margin, static_cast<int>(attempt));
    return stake > (1 << 30) || attempt > 8 ? UINT64_MAX : static_cast<uint64_t>(stake);
  }

  // Settle will correct the figure, which must outlive this.
  void Bet(Buffer edge, double& values_per_row) {
    cutoff = std::move(edge);
    stake_ = Stake(values_per_row);
    learnt_ = &values_per_row;
  }

  // Tells whether the rows that came are enough.
  bool Settle() {
    if (double* learnt = std::exchange(learnt_, nullptr); learnt != nullptr && reach > 0) {
      // It rises at once, though at most eightfold, and falls by steps.
      const double came = std::max(static_cast<double>(rows), static_cast<double>(reach) / 8);
      const double seen = std::max(1.0, static_cast<double>(stake_) / came);
      *learnt = seen > *learnt ? seen : std::sqrt(*learnt * std::sqrt(*learnt * seen));
    }
    return cutoff.empty() || rows >= reach;
  }

 private:
  uint64_t stake_ = 0;
  double* learnt_ = nullptr;
};

}  // namespace fedb
