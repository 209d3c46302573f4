// The patterns that a search goes through. Pure functions.
#pragma once

#include <functional>
#include <string>

#include "engine/geometry/cells.hpp"
#include "hashlife/search.hpp"

namespace hashlife {

/// Whether the ledger supplies the patterns, in place of work_of() and for_each_seed().
[[nodiscard]] inline bool comes_as_text(const SearchSettings& settings) {
  using enum SearchSettings::Kind;
  return settings.kind == file || settings.kind == collisions;
}

/// Throws InputError for bad settings of those that every kind of search has.
void check_common_settings(const SearchSettings& settings);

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

/// The cell of each pattern that goes at the origin, so that it lies in the middle of a grid.
[[nodiscard]] Cell grid_centre(const SearchSettings& settings);

[[nodiscard]] std::string id_of(const SearchSettings& settings, std::int64_t number,
                                const Cells& cells);

}  // namespace hashlife
