#pragma once

#include "engine/pattern/snapshots.hpp"

namespace hashlife {

/// Finds the exact transient and cycle of a pattern on a bounded grid, if it enters one by `limit`
/// or has the given `period`, and fills them in. Throws Stopped, leaving what was known so far.
void analyse_on_grid(Analysis& analysis, const Grid& grid, const Integer& limit,
                     const std::optional<Integer>& period, const Snapshots& snapshots);

}  // namespace hashlife
