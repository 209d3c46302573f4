#pragma once

#include "history/law.hpp"
#include "history/snapshots.hpp"
#include "settling/settling_run.hpp"

namespace hashlife {

/// Fills in the `source` and `streams` of a pattern whose population obeys a linear law from time
/// `from`, as far as they can be found. The stretches are as for release_times().
void describe_emitter(Growth& growth, const Law& law, Time from,
                      std::span<const SettlingRun::Stretch> stretches, ObjectRecogniser& recogniser,
                      const Snapshots& snapshots);

}  // namespace hashlife
