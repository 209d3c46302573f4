#pragma once

#include <span>
#include <vector>

#include "history/snapshots.hpp"
#include "settling/settling_run.hpp"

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

}  // namespace hashlife
