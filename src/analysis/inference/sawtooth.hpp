#pragma once

#include <optional>
#include <span>

#include "analysis/inference/counted_run.hpp"
#include "hashlife/series.hpp"

namespace hashlife {

/// The samples at which the population has fallen well below what it was, and then set a record.
[[nodiscard]] std::vector<std::size_t> troughs_among(std::span<const Sample> samples);

/// Follows the last of those troughs down to the least population, and then goes through time from
/// the start to find each return to it. Empty unless there are `least_teeth`, which is four or
/// more. It ends early if the run is spent. Throws Stopped or MemoryError.
[[nodiscard]] std::optional<Sawtooth> find_sawtooth(std::span<const Sample> samples,
                                                    std::size_t least_teeth, CountedRun& run);

}  // namespace hashlife
