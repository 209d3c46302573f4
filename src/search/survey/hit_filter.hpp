#pragma once

#include <string>
#include <string_view>

#include "hashlife/search.hpp"

namespace hashlife {

/// Whether the settings ask for hits.
[[nodiscard]] inline bool seeks_hits(const SearchSettings& settings) {
  return settings.min_lifespan || !settings.containing.empty();
}

/// The object that a hit must contain, as the census would list it; or the start of a code, such
/// as xp15, for all of that family. Throws InputError for what could never be found.
[[nodiscard]] std::string wanted_code(const SearchSettings& settings);

/// Whether a code is the wanted one, or of its family.
[[nodiscard]] bool is_wanted(std::string_view code, std::string_view wanted);

}  // namespace hashlife
