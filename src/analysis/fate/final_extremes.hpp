#pragma once

#include "analysis/fate/evidence.hpp"

namespace hashlife {

/// For an analysis that has its lifespan and its peak so far, and whose population then has this
/// period. Finds the peak and the final range by scanning what has not been seen, if that is
/// affordable; the peak is exact only then. Throws Stopped or MemoryError.
void find_extremes(Analysis& analysis, const Integer& period, const Snapshots& snapshots,
                   const Evidence& evidence);

}  // namespace hashlife
