#pragma once

#include <cstddef>
#include <vector>

#include "hashlife/search.hpp"

namespace hashlife {

inline constexpr std::size_t census_samples = 3;
inline constexpr std::size_t oddity_samples = 100;

/// Puts a find in its place in a list of at most `places`: the greatest value first, and of equals
/// the earliest.
void insert_find(std::vector<Find>& list, const Find& find, std::size_t places);

void merge_tally(Tally& tally, const Tally& more, std::size_t places);

/// A copy whose census and outcomes have only the entries that `other` has too.
[[nodiscard]] SearchResults part_touched_by(const SearchResults& results,
                                            const SearchResults& other);

/// Puts such a part back, once more has been merged into it. It allocates nothing.
void restore_part(SearchResults& results, SearchResults part) noexcept;

/// Roughly the memory that the census and the outcomes take.
[[nodiscard]] std::size_t bytes_of(const SearchResults& results);

/// The least value that could still enter such a list.
[[nodiscard]] inline std::int64_t value_to_beat(const std::vector<Find>& list, int places) {
  return std::ssize(list) < places ? 0 : list.back().value;
}

}  // namespace hashlife
