#pragma once

#include <array>
#include <cstdint>

#include "hashlife/integer.hpp"

namespace hashlife {

/// A cell's position: x grows to the right and y downwards, as in Golly.
struct Point {
  Integer x;
  Integer y;

  friend bool operator==(const Point&, const Point&) = default;
};

/// The cells from (x, y) up to, but not including, (x + width, y + height).
struct Rect {
  Integer x;
  Integer y;
  Integer width;
  Integer height;

  friend bool operator==(const Rect&, const Rect&) = default;
};

/// The eight symmetries of the square. Each leaves cell (0, 0) where it is.
enum class Symmetry : std::uint8_t {
  identity,       ///< ( x,  y)
  flip_x,         ///< (-x,  y)
  flip_y,         ///< ( x, -y)
  rotate_180,     ///< (-x, -y)
  transpose,      ///< ( y,  x)
  rotate_90,      ///< (-y,  x), clockwise on the screen
  rotate_270,     ///< ( y, -x)
  anti_transpose  ///< (-y, -x)
};

inline constexpr std::array all_symmetries = {
    Symmetry::identity,  Symmetry::flip_x,    Symmetry::flip_y,     Symmetry::rotate_180,
    Symmetry::transpose, Symmetry::rotate_90, Symmetry::rotate_270, Symmetry::anti_transpose};

}  // namespace hashlife
