// The claim that a pattern settles into a list of objects, and what stepping learns on the way.
#pragma once

#include <vector>

#include "analysis/ash/ship_lifting_stepper.hpp"

namespace hashlife {

/// From `first` to `last` the pattern is objects that do not meet, so it need not be stepped.
struct Coast {
  Time first = 0;
  Time last = 0;
  Scrutiny scrutiny;  ///< Finds those objects.
};

/// From `time` on, the pattern is these objects, and they never interact.
struct Ash {
  Time time = 0;
  std::vector<Object> objects;

  // These two only make it quicker to verify.
  Time unsettled = -1;  ///< The pattern is not yet the objects at this time, if it is 0 or more.
  std::vector<Coast> coasts = {};  // NOLINT(readability-redundant-member-init): optional.
};

/// The largest population so far, at its earliest time.
struct PeakRecord {
  /// Accounts for the times from `first` to `last`, in which the population follows a cycle.
  void include(const PopulationCycle& cycle, Time first, Time last);
  /// Accounts for a round that began at `start`.
  void include(const Tiles::Populations& populations, Time start);

  std::int64_t population = 0;
  Time time = 0;
  bool exact = true;  ///< False if a cycle was too long to go through.
};

}  // namespace hashlife
