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
};

/// The machines that make these trains, and those that stretch ribbons with no trains. Throws
/// Stopped.
[[nodiscard]] std::vector<Machine> find_machines(std::span<const Train> trains,
                                                 const LateState& late);

/// Where the machine's cells are at any time, if it has run regularly since then. Throws Stopped.
[[nodiscard]] std::optional<Rect> box_at(const Machine& machine, const Integer& time,
                                         const LateState& late);

}  // namespace hashlife
