// The patterns that a search collides or perturbs, for the command line and Python alike.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "hashlife/search.hpp"

namespace hashlife::report {

/// Sets the settings' patterns, reading each name with `load`. Unless the settings were given a
/// rule for reading, they take that of the patterns, of which an object such as "block" has none.
/// Throws InputError if the rules differ.
void set_search_patterns(SearchSettings& settings,
                         const std::vector<std::variant<Pattern, std::string>>& given,
                         const std::function<Pattern(const std::string&)>& load);

}  // namespace hashlife::report
