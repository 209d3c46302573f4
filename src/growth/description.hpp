#pragma once

#include <span>

#include "hashlife/series.hpp"
#include "history/snapshots.hpp"
#include "proof/figure.hpp"
#include "settling/settling_run.hpp"

namespace hashlife {

/// Reads all that can be said of growth off its proven figure. `samples` and `run` are what was
/// seen on the way. It fills `growth` in as it goes, so that if it throws Stopped, the rest is
/// missing.
void describe_growth(Growth& growth, const Figure& figure, std::span<const Sample> samples,
                     const SettlingRun& run, ObjectRecogniser& recogniser,
                     const Snapshots& snapshots);

}  // namespace hashlife
