#pragma once

#include "search/candidates/candidates.hpp"
#include "search/survey/fate_finder.hpp"

namespace hashlife {

/// Throws InputError for bad settings of those that every kind of search has.
void check_common_settings(const SearchSettings& settings);

/// Follows each pattern of a batch to its fate, and sums them up. A stop, or the end of its time
/// slice, leaves it unfinished. Throws MemoryError. After either that or a stop, the finder is of
/// no use.
[[nodiscard]] BatchResults survey(const SearchSettings& settings, const Candidates& candidates,
                                  const Batch& batch, std::int64_t lifespan_to_beat,
                                  FateFinder& finder);

}  // namespace hashlife
