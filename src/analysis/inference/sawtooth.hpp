#pragma once

#include <optional>
#include <span>

#include "engine/pattern/snapshots.hpp"
#include "hashlife/series.hpp"

namespace hashlife {

/// Looks into the last deep troughs among the samples, each down to its least population. Empty
/// unless there are three, at times that grow by a ratio, and that least recurs. Throws Stopped.
[[nodiscard]] std::optional<Sawtooth> find_sawtooth(std::span<const Sample> samples,
                                                    const Snapshots& snapshots);

}  // namespace hashlife
