// How large a pattern is, and how it moves. Thread-safe, as Pattern is.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/geometry/motion.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife {

/// For a pattern that repeats with `multiple`: its motion over its least period. Throws Stopped.
[[nodiscard]] Motion least_motion(const Pattern& pattern, const Motion& multiple);

/// The motion that takes `before` to `after`, `period` later, if they are alike. On a bounded grid
/// only a move along an endless side counts.
[[nodiscard]] std::optional<Motion> motion_between(const Pattern& before, const Pattern& after,
                                                   const Integer& period);

/// Of its extent, added.
[[nodiscard]] Integer width_and_height(const Pattern& pattern);

/// The distinct nodes of a pattern's tree, which is about what one generation costs.
[[nodiscard]] std::int64_t node_count(const Pattern& pattern);

}  // namespace hashlife
