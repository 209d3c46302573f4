#include "history/snapshots.hpp"

#include "base/numbers.hpp"
#include "engine/engine.hpp"
#include "geometry/motion.hpp"
#include "quadtree/cell_lists.hpp"
#include "rules/neighbourhood.hpp"

namespace hashlife {

Snapshots::Snapshots(const Pattern& start, const Control& control)
    : control_{control.interrupt, control.deadline}, kept_{{0, start}} {}

void Snapshots::check_stop() const {
  if (control_.should_stop()) throw Stopped();
}

Pattern Snapshots::advance(const Pattern& pattern, const Integer& generations) const {
  Pattern later = pattern.advance(generations, control_);
  if (later.generation() - pattern.generation() != generations) throw Stopped();
  return later;
}

Pattern Snapshots::at(Time time) const {
  const auto& [kept_time, pattern] = *std::prev(kept_.upper_bound(time));
  return advance(pattern, time - kept_time);
}

Pattern Snapshots::at(Time time, const std::pair<Time, Pattern>& nearby) const {
  const bool better =
      nearby.first <= time && nearby.first > std::prev(kept_.upper_bound(time))->first;
  return better ? advance(nearby.second, time - nearby.first) : at(time);
}

void Snapshots::keep(Time time, const Pattern& pattern) {
  constexpr std::size_t max_kept = 64;
  kept_.emplace(time, pattern);
  const Access access(pattern);
  const bool crowded = access.store().collections() > 0;
  while (kept_.size() > (crowded ? max_kept / 8 : max_kept)) kept_.erase(std::next(kept_.begin()));
}

Pattern Snapshots::pattern_of(const Cells& cells, Time time) const {
  const Access access(start());
  const Tree tree = access.store().build([&] { return tree_of(access.store(), cells, {}); });
  return access.pattern(tree, start().rule(), start().generation() + time);
}

Time Snapshots::first_time(Time after, Time known,
                           const std::function<bool(const Pattern&, Time)>& test) const {
  if (after < 0 && (known == 0 || test(start(), 0))) return 0;
  after = std::max<Time>(after, 0);
  if (known - after <= 1) return known;
  // Strides double until one overshoots, and then halve. Each starts from the last failure.
  Pattern failing = at(after);
  for (Time stride = 1; known - after > 1; stride *= 2) {
    stride = std::min(
        stride, static_cast<Time>(std::bit_floor(static_cast<std::uint64_t>(known - after - 1))));
    const Pattern trial = advance(failing, stride);
    if (test(trial, after + stride)) {
      known = after + stride;
    } else {
      after += stride;
      failing = trial;
    }
  }
  return known;
}

std::optional<Motion> Snapshots::least_motion(const Pattern& pattern,
                                              const Integer& multiple) const {
  const std::optional<Motion> motion =
      motion_between(pattern, advance(pattern, multiple), multiple);
  if (!motion) return motion;
  return shortest_motion(
      *motion,
      [&](const Motion& part) {
        return motion_between(pattern, advance(pattern, part.period), part.period) == part;
      },
      [this] { check_stop(); });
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
  const Grid grid = before.rule().grid().value_or(Grid{});
  if ((grid.width != 0 && motion.dx != 0) || (grid.height != 0 && motion.dy != 0)) {
    return std::nullopt;
  }
  return before.shift(motion.dx, motion.dy) == after ? std::optional(motion) : std::nullopt;
}

bool is_listable(const Pattern& pattern) {
  // Separating the objects takes this much for each cell.
  constexpr std::size_t bytes_per_cell = 128;
  const std::size_t most =
      std::min(std::size_t{1} << 24, Access(pattern).resources().memory_bytes / bytes_per_cell);
  const Rect box = pattern.bounding_box().value_or(Rect{});
  return pattern.population() <= most && std::max({abs(box.x), abs(box.y), abs(box.x + box.width),
                                                   abs(box.y + box.height)}) < max_time;
}

Cells cells_of(const Pattern& pattern) {
  const Access access(pattern);
  return cells_of(access.store(), access.tree(pattern), {});
}

Motion motion_of(const Cycle& cycle) {
  return {cycle.period(), cycle.displacement.x, cycle.displacement.y};
}

Rect rect_of(const Box& box) { return {box.low.x, box.low.y, box.width(), box.height()}; }

}  // namespace hashlife
