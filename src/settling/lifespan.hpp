#pragma once

#include "history/snapshots.hpp"
#include "settling/settling_run.hpp"

namespace hashlife {

/// The first time from which the pattern is the objects that the run has settled on.
[[nodiscard]] Time exact_lifespan(const SettlingRun& run, const ObjectRecogniser& recogniser,
                                  const Snapshots& snapshots);

}  // namespace hashlife
