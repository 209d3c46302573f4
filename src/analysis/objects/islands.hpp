#pragma once

#include <optional>
#include <vector>

#include "engine/pattern/snapshots.hpp"

namespace hashlife {

/// Some of a pattern's cells, counted from the corner of their own bounding box.
struct Island {
  Point origin;
  Cells cells;

  [[nodiscard]] Rect box() const;
};

/// Cuts a pattern of any extent along every run of at least `gap` empty rows or columns, and each
/// piece likewise. Empty if it has too many cells to list, or a piece is wider than max_time.
/// `gap` is at most 2^48.
[[nodiscard]] std::optional<std::vector<Island>> islands_of(const Pattern& pattern,
                                                            std::int64_t gap);

}  // namespace hashlife
