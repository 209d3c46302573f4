#include "engine/pattern/snapshots.hpp"

#include <cassert>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/waypoints.hpp"
#include "engine/quadtree/cell_lists.hpp"
#include "engine/quadtree/tree.hpp"
#include "engine/rules/definition.hpp"
#include "engine/rules/neighbourhood.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

Snapshots::Snapshots(const Pattern& start)
    : beat_(strobes(start.rule().table()) ? 2 : 1), kept_{{0, start}} {}

Pattern advanced(const Pattern& pattern, const Integer& generations) {
  Pattern later = jump_by_waypoints(pattern, generations, JumpFor::library, current_control());
  if (later.generation() - pattern.generation() != generations) throw Stopped();
  return later;
}

Integer Snapshots::time_of(const Pattern& pattern) const {
  return pattern.generation() - start().generation();
}

Pattern Snapshots::at(const Integer& time) const {
  assert(time >= 0);
  const auto& [kept_time, pattern] = *std::prev(kept_.upper_bound(time));
  return advanced(pattern, time - kept_time);
}

Pattern Snapshots::at(const Integer& time, const Pattern& nearby) const {
  const Integer near = time_of(nearby);
  const bool better = near <= time && near > std::prev(kept_.upper_bound(time))->first;
  return better ? advanced(nearby, time - near) : at(time);
}

void Snapshots::keep(const Pattern& pattern) {
  assert(time_of(pattern) >= 0);
  constexpr std::size_t max_kept = 128;
  const auto newest = kept_.emplace(time_of(pattern), pattern).first;
  const bool crowded = pattern.universe().usage().collections > 0;
  for (auto old = std::next(kept_.begin()); kept_.size() > (crowded ? max_kept / 16 : max_kept);) {
    old = old == newest ? std::next(old) : kept_.erase(old);
  }
}

Pattern Snapshots::pattern_of(const Cells& cells, const Integer& time, const Point& origin) const {
  return Access(start()).pattern_of(cells, origin, start().rule(), start().generation() + time);
}

Integer Snapshots::first_time(
    Integer after, Integer known,
    const std::function<bool(const Pattern&, const Integer&)>& test) const {
  assert(known >= 0);
  if (after < 0 && (known == 0 || test(start(), 0))) return 0;
  after = std::max<Integer>(after, 0);
  if (known - after <= 1) return known;
  // Strides double until one overshoots, and then halve. Each starts from the last failure.
  Pattern failing = at(after);
  for (Integer stride = 1; known - after > 1; stride *= 2) {
    stride = std::min(stride, power_of_two(bit_length(known - after - 1) - 1));
    const Pattern trial = at(after + stride, failing);
    if (test(trial, after + stride)) {
      known = after + stride;
    } else {
      after += stride;
      failing = trial;
    }
  }
  return known;
}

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
