// How far a search has got.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>

namespace hashlife {

/// From the first of each stretch of finished work to its end. No two touch.
using DoneRanges = std::map<std::int64_t, std::int64_t>;

/// For each number that is partly done, the place of its Bookmark.
using Places = std::map<std::int64_t, std::string>;

/// The first number from `from` on that is not done.
[[nodiscard]] inline std::int64_t first_undone(const DoneRanges& done, std::int64_t from) {
  const auto after = done.upper_bound(from);
  return after == done.begin() ? from : std::max(from, std::prev(after)->second);
}

/// Identifies the first patterns of a file or a pipe.
struct InputMark {
  std::int64_t patterns = 0;
  std::string digest;  ///< The SHA-256 of their texts, in hexadecimal.
};

}  // namespace hashlife
