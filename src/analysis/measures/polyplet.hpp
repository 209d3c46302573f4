#pragma once

#include <cstdint>
#include <optional>

#include "engine/geometry/cells.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// The least work for each cell given. A unit is one visit to a cell of the bounding box.
inline constexpr std::int64_t polyplet_work_per_cell = 16;

/// The fewest cells in a set that holds all of `cells` and is connected through edges or corners.
/// Empty if finding that takes more work than `budget`. May throw Stopped.
[[nodiscard]] std::optional<std::int64_t> least_covering_polyplet(const Cells& cells,
                                                                  std::int64_t budget);

}  // namespace hashlife
