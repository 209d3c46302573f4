#pragma once

#include <span>

#include "analysis/ash/settling_run.hpp"
#include "analysis/proof/figure.hpp"
#include "engine/pattern/snapshots.hpp"
#include "hashlife/series.hpp"

namespace hashlife {

/// describe_growth() takes these out of Analysis::inexact if they account for all the growth.
inline constexpr std::array<std::string_view, 3> linear_growth_keys{
    "growth.debris", "growth.sources", "growth.streams"};

/// Reads all that can be said of growth off its proven figure. `samples` and `run` are what was
/// seen on the way. It fills in `growth`, which is the analysis's, as it goes, so that if it throws
/// Stopped, the rest is missing.
void describe_growth(Growth& growth, Analysis& analysis, const Figure& figure,
                     std::span<const Sample> samples, const SettlingRun& run,
                     ObjectRecogniser& recogniser, const Snapshots& snapshots);

}  // namespace hashlife
