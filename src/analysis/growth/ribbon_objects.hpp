#pragma once

#include <vector>

#include "analysis/growth/late_state.hpp"
#include "analysis/objects/far_object.hpp"
#include "analysis/objects/recogniser.hpp"

namespace hashlife {

/// The objects in one repeat of a ribbon that keep pace with its corner `end`, and last. Throws
/// Stopped.
[[nodiscard]] std::vector<FarObject> objects_in_repeat(std::size_t end, std::size_t other,
                                                       const LateState& late,
                                                       ObjectRecogniser& recogniser);

}  // namespace hashlife
