// From cells to the pixels and colours of a picture.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "hashlife/drawing.hpp"

namespace hashlife {

/// Throws InputError unless a picture of this size is possible.
void check_picture_size(const Integer& width, const Integer& height);

/// The first cell of the pixel that holds this cell.
[[nodiscard]] Point pixel_corner(const Point& cell, int level);

/// The scale and size of a picture.
struct Layout {
  Layout(const Rect& area, const PictureOptions& options);

  /// `area` must be no larger than the one that the layout was made for.
  [[nodiscard]] Raster rasterise(const Pattern& pattern, const Rect& area) const;

  using RowVisitor = std::function<void(std::span<const std::uint8_t>)>;
  /// The shades of that raster or, if is_coloured(), its states, row by row. Only a band of it is
  /// in memory at a time.
  void for_each_row(const Pattern& pattern, const Rect& area, const RowVisitor& visit) const;
  /// The picture's pixels as palette indices, row by row.
  void paint(const Pattern& pattern, const Rect& area, const RowVisitor& visit) const;

  [[nodiscard]] int width() const { return columns * cell_size + (grid_lines ? 1 : 0); }
  [[nodiscard]] int height() const { return rows * cell_size + (grid_lines ? 1 : 0); }

  int level = 0;
  int cell_size = 1;
  int columns = 0;
  int rows = 0;
  bool grid_lines = false;
};

/// Whether patterns of this rule are drawn in its colours, and not in shades.
[[nodiscard]] inline bool is_coloured(const Rule& rule) { return rule.states() > 2; }

/// Indexed by shade or by state.
using Palette = std::array<Colour, 256>;

/// The grid lines take the place of the faintest shade, or of a state that the rule lacks. If it
/// lacks none, they are gaps.
[[nodiscard]] std::uint8_t grid_index(const Rule& rule);

[[nodiscard]] Palette palette_of(const Rule& rule, Theme theme);

}  // namespace hashlife
