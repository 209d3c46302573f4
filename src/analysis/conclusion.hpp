// Writing down what has been found of a pattern on the unbounded plane. The conclusions may throw
// Stopped, and then leave the verdict undecided.
#pragma once

#include "history/snapshots.hpp"
#include "settling/settling_run.hpp"

namespace hashlife {

/// Keeps the higher peak, which is exact only if this one says so.
void note_peak(Analysis& analysis, const Peak& peak);
void note_peak(Analysis& analysis, const SettlingRun& run);

/// The run has settled.
void conclude_settled(Analysis& analysis, const SettlingRun& run, ObjectRecogniser& recogniser,
                      const Snapshots& snapshots);

/// The whole pattern repeats from `time` on, but is too large to take apart.
void conclude_recurrent(Analysis& analysis, Time time, const Motion& motion, const SettlingRun& run,
                        const Snapshots& snapshots);

}  // namespace hashlife
