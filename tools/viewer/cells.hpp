// What the viewer's tools do to cells. Pure functions, at any scale.
#pragma once

#include <optional>
#include <string_view>

#include "hashlife/pattern.hpp"

namespace hashlife::viewer {

/// The box of all states but 0; an empty one at the origin if there are none.
[[nodiscard]] Rect box_of(const Pattern& pattern);

/// Whether all cells have the same states. With marks it says no, which costs an idle step of undo
/// at worst.
[[nodiscard]] bool surely_same(const Pattern& a, const Pattern& b);

/// Whether a change of rule took the highest state from some cells.
[[nodiscard]] bool loses_states(const Pattern& before, const Pattern& after);

/// Under a rule that may lack its states: then its live cells take state 1.
[[nodiscard]] Pattern forced_into(const Pattern& pattern, const Rule& rule);

[[nodiscard]] bool fits_grid(const Pattern& pattern);

/// Without the cells that lie outside the rule's bounded grid.
[[nodiscard]] Pattern within_grid(const Pattern& pattern);

/// Moved to the middle of the rule's grid if it lies outside. Empty if it does not fit there.
[[nodiscard]] std::optional<Pattern> under_rule(const Pattern& pattern, const Rule& rule);

/// With the top-left corner of its bounding box at (0, 0).
[[nodiscard]] Pattern at_origin(const Pattern& pattern);

/// Takes "right", "left", "flip-x" or "flip-y". Throws InputError.
[[nodiscard]] Symmetry parse_turn(std::string_view name);

struct Region {
  Pattern cells;
  Rect area;
};

/// Turned about its middle, so that four quarter turns bring it back.
[[nodiscard]] Region turned(const Region& region, Symmetry symmetry);

/// The live cell that someone means who points at `spot`, in a picture whose pixels are 2^level
/// cells wide: the end of a line or the edge of an object if one is within `reach` pixels, or else
/// a cell of the nearest pixel within twice that.
[[nodiscard]] std::optional<Point> cell_aimed_at(const Pattern& pattern, const Point& spot,
                                                 int level, int reach);

}  // namespace hashlife::viewer
