// Describing an input that itself repeats.
#pragma once

#include <optional>
#include <span>

#include "analysis/objects/recogniser.hpp"
#include "engine/pattern/snapshots.hpp"

namespace hashlife {

/// The motion of the union of objects that never interact, if they all have one velocity.
[[nodiscard]] std::optional<Motion> joint_motion(std::span<const Object> objects, bool strobes);

/// Fills in the rest from the motion, which has the least period. Throws Stopped.
void describe_periodic(Periodic& periodic, const ObjectRecogniser& recogniser,
                       const Pattern& pattern);

}  // namespace hashlife
