#pragma once

#include <map>
#include <string>

#include "hashlife/search.hpp"

namespace hashlife {

/// A census of database version 1 under today's apgcodes. That version knew four orientations in a
/// hexagonal rule, and called all beyond 40x40 oversized. Such an object can be named only by
/// running its pattern again, so those that were not in a sample keep their ov_ code.
[[nodiscard]] std::map<std::string, Tally> renamed_census(
    const std::map<std::string, Tally>& census, const SearchSettings& settings);

}  // namespace hashlife
