// A ship's release, at any place and time, where the pattern has not been stepped.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "analysis/objects/far_object.hpp"
#include "engine/lists/cell_stepper.hpp"
#include "engine/pattern/snapshots.hpp"

namespace hashlife {

struct FarRelease {
  Integer time;
  /// False if the ship stayed near other activity for too long to be watched to the end. It may
  /// then have been disturbed later, and restored.
  bool exact = true;
};

/// The cells in an area of a pattern that evolves by the rule near some ships, and is what they
/// finally travel with. It is asked for each time at most once, and in order.
using Company = std::function<Pattern(const Integer& time, const Rect& area)>;

/// For ships of one velocity, which fly alone from `free_from` on. Throws Stopped.
[[nodiscard]] std::vector<FarRelease> far_releases(std::span<const FarObject> ships,
                                                   const Integer& free_from, const Company& company,
                                                   const CellStepper& stepper,
                                                   const Snapshots& snapshots);

}  // namespace hashlife
