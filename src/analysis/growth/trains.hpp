// The objects that linear growth leaves for good, read off its ribbons.
#pragma once

#include <vector>

#include "analysis/growth/late_state.hpp"
#include "analysis/objects/far_object.hpp"
#include "analysis/objects/recogniser.hpp"

namespace hashlife {

/// Copies of one ship, still life or oscillator, made at equal intervals and never destroyed.
struct Train {
  FarObject member;    ///< One that is in the late state, far from any head.
  Motion spacing;      ///< From one being made to the next: the time, and how far the source goes.
  std::size_t source;  ///< The corner that makes them.
  std::size_t end;     ///< The corner that the first keeps pace with.
};

/// Ships are grouped into the fewest trains, shortest period first. A ribbon that does not fall
/// into objects, as a wick does not, has none. Throws Stopped.
[[nodiscard]] std::vector<Train> find_trains(const LateState& late, ObjectRecogniser& recogniser);

/// The last member in the late state before the first gap, going towards the train's source or its
/// end.
[[nodiscard]] FarObject last_member(const Train& train, std::size_t towards, const LateState& late);

}  // namespace hashlife
