// A jump of a Pattern, by whichever kind of run its rule needs.
#pragma once

#include <cstdint>
#include <functional>

#include "hashlife/pattern.hpp"

namespace hashlife {

/// Called between steps, and false to end the jump there. It may ask for the pattern so far, which
/// is cheap for two states on the unbounded plane. Only there may it advance anything, under the
/// same rule.
using Waypoint = std::function<bool(const std::function<Pattern()>& so_far)>;

/// Method::flat binds only a user's jumps. An analysis needs some that tiles could never end.
enum class JumpFor : std::uint8_t { user, library };

/// As Pattern::advance(), but through every generation, with a waypoint (if not null) wherever it
/// reports progress.
[[nodiscard]] Pattern jump_by_waypoints(const Pattern& start, const Integer& generations,
                                        JumpFor asker, const Control& control,
                                        const Waypoint& waypoint = nullptr);

}  // namespace hashlife
