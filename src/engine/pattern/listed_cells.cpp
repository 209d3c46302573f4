#include "engine/pattern/listed_cells.hpp"

#include <algorithm>

#include "engine/geometry/motion.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/quadtree/cell_lists.hpp"
#include "engine/quadtree/planes.hpp"

namespace hashlife {

bool is_listable(const Pattern& pattern) {
  const Rect box = pattern.bounding_box().value_or(Rect{});
  return pattern.population() <= max_listed_cells &&
         std::max({abs(box.x), abs(box.y), abs(box.x + box.width), abs(box.y + box.height)}) <
             max_time;
}

std::size_t listed_size(const Pattern& pattern) {
  if (pattern.rule().states() == 2 || pattern.rule().has_marks()) {
    return pattern.population().convert_to<std::size_t>();
  }
  std::size_t size = 0;
  for (std::size_t state = 0; const Integer& count : pattern.state_counts()) {
    size += state++ * count.convert_to<std::size_t>();
  }
  return size;
}

Cells cells_of(const Pattern& pattern, const Point& origin) {
  const Access access(pattern);
  return cells_of(access.store(), access.tree(pattern), origin);
}

Cells states_of(const Pattern& pattern, const Point& origin) {
  if (pattern.rule().has_marks()) return cells_of(pattern, origin);
  const Access access(pattern);
  return cells_of(access.store(), access.planes(pattern), origin);
}

}  // namespace hashlife
