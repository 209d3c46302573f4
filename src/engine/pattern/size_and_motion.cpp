#include "engine/pattern/size_and_motion.hpp"

#include <cassert>

#include "engine/pattern/engine.hpp"
#include "engine/pattern/snapshots.hpp"
#include "engine/quadtree/tree.hpp"
#include "engine/rules/definition.hpp"
#include "engine/rules/neighbourhood.hpp"

namespace hashlife {

Motion least_motion(const Pattern& pattern, const Motion& multiple) {
  assert(multiple.period > 0);
  const auto repeats = [&](const Motion& part) {
    return motion_between(pattern, advanced(pattern, part.period), part.period) == part;
  };
  return shortest_motion(multiple, repeats);
}

std::optional<Motion> motion_between(const Pattern& before, const Pattern& after,
                                     const Integer& period) {
  if (period % 2 != 0 && strobes(before.rule().table())) return std::nullopt;
  const Rect from = before.bounding_box().value_or(Rect{});
  const Rect to = after.bounding_box().value_or(Rect{});
  if (from.width != to.width || from.height != to.height ||
      before.population() != after.population()) {
    return std::nullopt;
  }
  const Motion motion{period, to.x - from.x, to.y - from.y};
  if (is_triangular(before.rule()) && (motion.dx + motion.dy) % 2 != 0) return std::nullopt;
  const Grid grid = before.rule().grid().value_or(Grid{});
  if ((grid.width != 0 && motion.dx != 0) || (grid.height != 0 && motion.dy != 0)) {
    return std::nullopt;
  }
  return same_states(before.shift(motion.dx, motion.dy), after) ? std::optional(motion)
                                                                : std::nullopt;
}

Integer width_and_height(const Pattern& pattern) {
  const Rect box = pattern.extent().value_or(Rect{});
  return box.width + box.height;
}

std::int64_t node_count(const Pattern& pattern) {
  const Access access(pattern);
  return static_cast<std::int64_t>(node_count(access.store(), access.tree(pattern)));
}

}  // namespace hashlife
