// Fitting a pattern to a bounded grid.
#pragma once

#include <optional>

#include "hashlife/geometry.hpp"
#include "hashlife/rule.hpp"

namespace hashlife {

/// The shift that takes cells with this bounding box to the middle of the rule's grid; empty if
/// they lie on the grid already, or if there are no cells or no grid. Throws InputError if they
/// cannot fit. A pure function.
[[nodiscard]] std::optional<Point> shift_onto_grid(const std::optional<Rect>& box,
                                                   const Rule& rule);

}  // namespace hashlife
