// Arithmetic on motions. All are pure functions.
#pragma once

#include <functional>
#include <optional>

#include "engine/geometry/cells.hpp"
#include "hashlife/analysis.hpp"

namespace hashlife {

[[nodiscard]] inline bool moves(const Motion& motion) { return motion.dx != 0 || motion.dy != 0; }

[[nodiscard]] inline Motion motion_of(const Cycle& cycle) {
  return {cycle.period(), cycle.displacement.x, cycle.displacement.y};
}

/// The same velocity over another period, if that covers whole cells.
[[nodiscard]] std::optional<Motion> motion_over(const Motion& motion, const Integer& period);

/// The motion over its least period, for something that repeats with `multiple`. Throws Stopped.
[[nodiscard]] Motion shortest_motion(const Motion& multiple,
                                     const std::function<bool(const Motion&)>& repeats);

}  // namespace hashlife
