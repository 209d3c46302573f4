#pragma once

#include "analysis/ash/settling_run.hpp"
#include "engine/pattern/snapshots.hpp"

namespace hashlife {

/// The first time from which the pattern is the objects that the run has settled on.
[[nodiscard]] Time exact_lifespan(const SettlingRun& run, const ObjectRecogniser& recogniser,
                                  const Snapshots& snapshots);

/// The same for a run that began with `start` at time 0, by stepping it again. For a soup that is
/// several times as quick as HashLife.
[[nodiscard]] Time stepped_lifespan(const SettlingRun& run, const Cells& start,
                                    ObjectRecogniser& recogniser);

}  // namespace hashlife
