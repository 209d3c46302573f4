#pragma once

#include "search/candidates/candidates.hpp"
#include "search/survey/fate_finder.hpp"

namespace hashlife {

/// Throws InputError for bad settings of those that every kind of search has.
void check_common_settings(const SearchSettings& settings);

/// Nothing less can enter the lists of a whole search, so a batch leaves it out of its own.
struct RecordsToBeat {
  std::int64_t lifespan = 0;
  std::int64_t peak = 0;
  std::int64_t diehard = 0;
};

/// Follows each pattern of a batch to its fate, and sums them up. Records and hits go through the
/// verifier. A stop, or the end of its time slice, leaves it unfinished. Throws MemoryError. After
/// either that or a stop, the finder is of no use.
[[nodiscard]] BatchResults survey(const SearchSettings& settings, const Candidates& candidates,
                                  const Batch& batch, const RecordsToBeat& to_beat,
                                  FateFinder& finder);

}  // namespace hashlife
