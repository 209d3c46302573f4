// The patterns that a search goes through. Pure functions.
#pragma once

#include <functional>
#include <string>

#include "geometry/cells.hpp"
#include "hashlife/search.hpp"

namespace hashlife {

/// How much work the search has. Throws InputError for bad settings.
[[nodiscard]] std::int64_t work_of(const SearchSettings& settings);

/// How much of that work makes one range.
[[nodiscard]] std::int64_t range_length(const SearchSettings& settings);

/// The settings that must match for results to be merged, as one line.
[[nodiscard]] std::string describe(const SearchSettings& settings);

/// Visits each pattern of a range with the number of its work.
/// Exhaustive searches give one pattern for each class under translation and the rule's symmetries.
void for_each_seed(const SearchSettings& settings, Range range,
                   const std::function<void(std::int64_t, const Cells&)>& visit);

[[nodiscard]] std::string id_of(const SearchSettings& settings, std::int64_t number,
                                const Cells& cells);

}  // namespace hashlife
