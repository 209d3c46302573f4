// The objects of linear growth, traced back along its ribbons to where they are made.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/growth/late_state.hpp"
#include "analysis/growth/ribbon_objects.hpp"
#include "analysis/objects/far_object.hpp"

namespace hashlife {

/// Copies of one ship, still life or oscillator, made at equal intervals.
struct Train {
  FarObject member;    ///< One that is in the late state, far from any head.
  Motion spacing;      ///< From one being made to the next: the time, and how far the source goes.
  std::size_t source;  ///< The corner that makes them.
  /// The corner that the first keeps pace with. There is none if they are destroyed, or if they
  /// join on to those of another source without a seam.
  std::optional<std::size_t> end;
};

struct Trains {
  /// Those that are never destroyed. Ships are grouped into the fewest, shortest period first.
  std::vector<Train> lasting;
  /// Those that set out for another corner, which may destroy them. They are not grouped.
  std::vector<Train> outbound;
  /// False if some objects could not be traced to one source.
  bool traced = true;
};

/// Throws Stopped.
[[nodiscard]] Trains find_trains(std::span<const Ribbon> ribbons, const LateState& late);

/// The member in the late state that was made last.
[[nodiscard]] FarObject newest_member(const Train& train, const LateState& late);
/// The first ship of a lasting train from which none is missing. Throws Stopped.
[[nodiscard]] FarObject leading_member(const Train& train, const LateState& late);

}  // namespace hashlife
