#pragma once

#include <algorithm>
#include <string_view>

#include "hashlife/analysis.hpp"

namespace hashlife {

/// Adds a key to Analysis::inexact, which stays sorted and has each once.
inline void mark_inexact(Analysis& analysis, std::string_view key) {
  const auto place = std::ranges::lower_bound(analysis.inexact, key);
  if (place == analysis.inexact.end() || *place != key) analysis.inexact.emplace(place, key);
}

}  // namespace hashlife
