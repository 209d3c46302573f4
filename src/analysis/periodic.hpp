// Describing an input that itself repeats.
#pragma once

#include <optional>
#include <span>

#include "analysis/timeline.hpp"
#include "objects/catalogue.hpp"

namespace hashlife {

/// The motion of the union of objects that never interact, if they all have one velocity.
[[nodiscard]] std::optional<Motion> joint_motion(std::span<const Object> objects, bool strobes);

/// Fills in the rest from the motion, which has the least period. Throws Stopped.
void describe_periodic(Periodic& periodic, const Catalogue& catalogue, const Timeline& timeline);

}  // namespace hashlife
