#pragma once

#include "analysis/timeline.hpp"
#include "analysis/tracker.hpp"

namespace hashlife {

/// The first time from which the pattern is the objects that the tracker has settled on.
[[nodiscard]] Time exact_lifespan(const Tracker& tracker, const Catalogue& catalogue,
                                  const Timeline& timeline);

}  // namespace hashlife
