// Where a law of population begins.
#pragma once

#include <optional>
#include <span>

#include "analysis/ash/settling_run.hpp"
#include "analysis/populations/law.hpp"
#include "analysis/proof/figure.hpp"
#include "engine/pattern/snapshots.hpp"
#include "hashlife/series.hpp"

namespace hashlife {

/// The generation after the last that breaks a proven figure's law, at any phase. It looks at every
/// generation until the pattern is the figure for good. Empty if that would cost too much. Throws
/// Stopped.
[[nodiscard]] std::optional<Integer> exact_onset(const Figure& figure, const Snapshots& snapshots);

/// If the run has found a law of growth that all the later `samples` obey: the generation after the
/// last that breaks it.
[[nodiscard]] std::optional<Integer> stepped_onset(const SettlingRun& run,
                                                   std::span<const Sample> samples);

/// The same for a proven law that no run has reached. The population is compared with the law at
/// ever finer intervals after the last exception, down to every generation. Empty if that would
/// cost too much. Throws Stopped.
[[nodiscard]] std::optional<Integer> sampled_onset(const PopulationLaw& law,
                                                   const Snapshots& snapshots);

}  // namespace hashlife
