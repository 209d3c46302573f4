// Telling apart the guns or puffers that travel together as one head.
#pragma once

#include <span>
#include <vector>

#include "analysis/growth/trains.hpp"

namespace hashlife {

/// A source of growth, in the late state.
struct Machine {
  std::size_t corner;
  Rect area;      ///< Carried along with the corner, it holds the machine at every phase.
  Motion motion;  ///< Of the cells in that area, with their least period.
  bool makes_ships = false;
  bool makes_debris = false;
};

/// The machines that make these trains, and those that stretch the rest of a ribbon. Throws
/// Stopped.
[[nodiscard]] std::vector<Machine> find_machines(const Trains& trains,
                                                 std::span<const Ribbon> ribbons,
                                                 const LateState& late);

/// The box of those of the machine's cells that the pattern has at a time. Throws Stopped.
[[nodiscard]] std::optional<Rect> box_at(const Machine& machine, const Integer& time,
                                         const LateState& late);

}  // namespace hashlife
