#pragma once

#include <span>

#include "analysis/ash/settling_run.hpp"
#include "analysis/proof/figure.hpp"
#include "engine/pattern/snapshots.hpp"
#include "hashlife/series.hpp"

namespace hashlife {

/// Reads all that can be said of growth off its proven figure. `samples` and `run` are what was
/// seen on the way. It fills `growth` in as it goes, so that if it throws Stopped, the rest is
/// missing.
void describe_growth(Growth& growth, const Figure& figure, std::span<const Sample> samples,
                     const SettlingRun& run, ObjectRecogniser& recogniser,
                     const Snapshots& snapshots);

}  // namespace hashlife
