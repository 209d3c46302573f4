// Rectangles of any size. All are pure functions.
#pragma once

#include <algorithm>

#include "engine/geometry/cells.hpp"
#include "hashlife/geometry.hpp"

namespace hashlife {

[[nodiscard]] inline Rect grown(const Rect& area, const Integer& by) {
  return {area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

[[nodiscard]] inline Rect rect_of(const Box& box) {
  return {box.low.x, box.low.y, box.width(), box.height()};
}

[[nodiscard]] inline Rect moved(const Rect& area, const Point& by) {
  return {area.x + by.x, area.y + by.y, area.width, area.height};
}

[[nodiscard]] inline Rect joined(const Rect& a, const Rect& b) {
  const Integer x = std::min(a.x, b.x);
  const Integer y = std::min(a.y, b.y);
  return {x, y, std::max<Integer>(a.x + a.width, b.x + b.width) - x,
          std::max<Integer>(a.y + a.height, b.y + b.height) - y};
}

[[nodiscard]] inline Rect square_round(const Point& centre, const Integer& radius) {
  return grown({centre.x, centre.y, 1, 1}, radius);
}

[[nodiscard]] inline bool contains(const Rect& area, const Point& point) {
  return area.x <= point.x && point.x < area.x + area.width && area.y <= point.y &&
         point.y < area.y + area.height;
}

}  // namespace hashlife
