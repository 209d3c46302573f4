// Cutting a late state up into the terms of a Figure.
#pragma once

#include <span>

#include "analysis/growth/heads.hpp"
#include "analysis/proof/figure.hpp"

namespace hashlife {

/// The figure that the pattern has if these are its heads. It is only a claim. Throws Stopped.
[[nodiscard]] Figure guess_figure(const Heads& heads, const LateView& view,
                                  const Snapshots& snapshots);

/// Where one whole repeat of a ribbon or face lies at the figure's stage, far from any corner.
struct RepeatPlace {
  Point anchor;  ///< The sum of moves at which that copy of the term's cells is put.
  /// Its copies tile the face; or for a ribbon, the band of this half-width.
  Rect area;
};
[[nodiscard]] RepeatPlace repeat_place(const Figure& figure, std::span<const std::size_t> corners,
                                       const Integer& half_width);

}  // namespace hashlife
