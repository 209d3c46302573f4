// The population of every generation in a span, wherever and however large the pattern is.
#pragma once

#include <functional>

#include "base/budget.hpp"
#include "engine/pattern/snapshots.hpp"

namespace hashlife {

/// What scanning `count` generations costs, if the pattern stays about as it is.
[[nodiscard]] Integer scan_cost(const Pattern& pattern, const Integer& count);

/// Calls visit(n, the population n generations on), for n from 0 to `count` - 1. Throws Stopped.
void scan_populations(const Pattern& pattern, Time count,
                      const std::function<void(Time, const Integer&)>& visit);

}  // namespace hashlife
