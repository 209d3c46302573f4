#pragma once

#include "engine/pattern/engine.hpp"
#include "engine/pattern/waypoints.hpp"

namespace hashlife {

/// Pattern::advance(), with a waypoint wherever it would report progress. Unlike
/// jump_by_waypoints(), it skips the whole periods of a pattern that it has proven to repeat.
[[nodiscard]] Pattern advance_by_waypoints(const Pattern& start, const Integer& generations,
                                           const Control& control, const Waypoint& waypoint);

}  // namespace hashlife
