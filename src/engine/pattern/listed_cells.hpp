// A pattern as a list of its cells. Thread-safe, as Pattern is.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/geometry/cells.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife {

/// No more cells than this are ever listed.
inline constexpr std::int64_t max_listed_cells = std::int64_t{1} << 24;

/// Whether a pattern is few enough cells, near enough to the origin, to be listed.
[[nodiscard]] bool is_listable(const Pattern& pattern);
/// The length of the list that states_of() gives for a listable pattern.
[[nodiscard]] std::size_t listed_size(const Pattern& pattern);
/// Counted from `origin`, from which the pattern must be listable.
[[nodiscard]] Cells cells_of(const Pattern& pattern, const Point& origin = {});
/// The same with their states, as in state_cells.hpp, but without any marks.
[[nodiscard]] Cells states_of(const Pattern& pattern, const Point& origin = {});

}  // namespace hashlife
