#pragma once

#include "analysis/settling_run.hpp"
#include "analysis/snapshots.hpp"

namespace hashlife {

/// The first time from which the pattern is the objects that the run has settled on.
[[nodiscard]] Time exact_lifespan(const SettlingRun& run, const ObjectRecogniser& recogniser,
                                  const Snapshots& snapshots);

}  // namespace hashlife
