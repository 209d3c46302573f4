#pragma once

#include <span>
#include <vector>

#include "analysis/ash/settling_run.hpp"
#include "analysis/objects/far_object.hpp"
#include "engine/pattern/snapshots.hpp"

namespace hashlife {

/// For each ship, the earliest time from which its cells, and the ring of dead cells round them,
/// are those of the ship flying alone. All are known to fly alone from `free_from` on.
///
/// A ship can be disturbed and then restored, so the `stretches` are stepped again with every
/// generation checked. Between them, a ship that is in place at both ends is taken to have stayed
/// so, as it did if the pattern coasted.
[[nodiscard]] std::vector<Time> release_times(std::span<const Object> ships, Time free_from,
                                              std::span<const SettlingRun::Stretch> stretches,
                                              ObjectRecogniser& recogniser,
                                              const Snapshots& snapshots);

/// The same for one ship, at any place and time, where nothing has been stepped. Bisection finds a
/// time at which it comes free, and it is then watched for up to 4,096 generations.
[[nodiscard]] Integer release_time(const FarObject& ship, const Integer& free_from,
                                   const CellStepper& stepper, const Snapshots& snapshots);

}  // namespace hashlife
