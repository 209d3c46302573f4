#pragma once

#include "analysis/law.hpp"
#include "analysis/timeline.hpp"
#include "analysis/tracker.hpp"

namespace hashlife {

/// Fills in the `source` and `streams` of a pattern whose population obeys a linear law from time
/// `from`, as far as they can be found. The stretches are as for release_times().
void describe_source(Growth& growth, const Law& law, Time from,
                     std::span<const Tracker::Stretch> stretches, Catalogue& catalogue,
                     const Timeline& timeline);

}  // namespace hashlife
