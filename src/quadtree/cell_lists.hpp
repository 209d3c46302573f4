// Between trees and plain lists of cells.
#pragma once

#include "geometry/cells.hpp"
#include "hashlife/geometry.hpp"
#include "quadtree/store.hpp"

namespace hashlife {

/// The tree's cells, counted from `origin`. All must be within 2^62 of it.
[[nodiscard]] Cells cells_of(const Store& store, Tree tree, const Point& origin);
/// Call it within Store::build().
[[nodiscard]] Tree tree_of(Store& store, const Cells& cells, const Point& origin);

}  // namespace hashlife
