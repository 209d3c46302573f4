#pragma once

#include "hashlife/search.hpp"
#include "search/survey/fate_finder.hpp"

namespace hashlife {

/// The one loop of every search: it finds the fate of each pattern of a batch, and adds them up.
/// The settings are sound, and the finder is for their rule. Throws as the finder does.
[[nodiscard]] BatchResults survey(const SearchSettings& settings, const Batch& batch,
                                  std::int64_t lifespan_to_beat, FateFinder& finder);

}  // namespace hashlife
