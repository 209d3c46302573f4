#pragma once

#include "history/snapshots.hpp"
#include "settling/settling_run.hpp"

namespace hashlife {

/// The first time from which the pattern is the objects that the run has settled on.
[[nodiscard]] Time exact_lifespan(const SettlingRun& run, const ObjectRecogniser& recogniser,
                                  const Snapshots& snapshots);

/// The same for a run that began with `start` at time 0, by stepping it again. For a soup that is
/// several times as quick as HashLife.
[[nodiscard]] Time stepped_lifespan(const SettlingRun& run, const Cells& start,
                                    ObjectRecogniser& recogniser);

}  // namespace hashlife
