#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife {

/// Estimates what jumps cost from the states that they end on. The engine's own count would depend
/// on what it happened to remember. Not thread-safe.
///
/// A node that no earlier state had stands for others like it that the jump passed through.
class CostMeter {
 public:
  struct Cost {
    Work hopeful = 0;   ///< If the new nodes soon recur, as they do in regular growth.
    Work cautious = 0;  ///< If they do not, as in chaos or a long computation.
  };

  [[nodiscard]] Cost measure(const Pattern& reached, const Integer& stride);

 private:
  std::vector<std::uint32_t> seen_;  // Half of each node's hash, at a place given by the rest.
};

}  // namespace hashlife
