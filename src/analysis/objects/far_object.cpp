#include "analysis/objects/far_object.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"

namespace hashlife {

FarObject::FarObject(const Object& local, const Point& place, const Integer& time)
    : species(local.species),
      origin{place.x + local.origin.x, place.y + local.origin.y},
      epoch(time + local.epoch) {}

FarObject::Pose FarObject::pose(const Integer& time) const {
  const Cycle& cycle = species->cycle;
  const auto periods = floor_div<Integer>(time - epoch, cycle.period());
  return {Integer(time - epoch - periods * cycle.period()).convert_to<std::size_t>(),
          {origin.x + periods * cycle.displacement.x, origin.y + periods * cycle.displacement.y}};
}

Rect FarObject::box(const Integer& time) const {
  const auto [phase, offset] = pose(time);
  const Box& local = species->boxes[phase];
  return {offset.x + local.low.x, offset.y + local.low.y, local.width(), local.height()};
}

Point FarObject::first_cell(const Integer& time) const {
  const auto [phase, offset] = pose(time);
  const Cell first = species->cycle.phases[phase].front();
  return {offset.x + first.x, offset.y + first.y};
}

bool FarObject::is_in(const Pattern& pattern, const Integer& time) const {
  const Pose now = pose(time);
  return std::ranges::all_of(species->cycle.phases[now.phase], [&](Cell cell) {
    return pattern.alive({now.offset.x + cell.x, now.offset.y + cell.y});
  });
}

FarObject FarObject::repeated(const Motion& motion, const Integer& count) const {
  FarObject other = *this;
  other.origin = {origin.x + count * motion.dx, origin.y + count * motion.dy};
  other.epoch += count * motion.period;
  return other;
}

Integer FarObject::lane() const {
  const Cycle& cycle = species->cycle;
  const Motion motion = motion_of(cycle);
  const Cell across{narrow(lane_of({1, 0}, motion)), narrow(lane_of({0, 1}, motion))};
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const Cells& phase : cycle.phases) {
    for (const Cell cell : phase) least = std::min(least, cell.x * across.x + cell.y * across.y);
  }
  return lane_of(origin, motion) + least;
}

Integer lane_of(const Point& point, const Motion& motion) {
  const Integer lane = (point.x * motion.dy - point.y * motion.dx) / gcd(motion.dx, motion.dy);
  const bool reversed = motion.dy != 0 ? motion.dy < 0 : motion.dx > 0;
  return reversed ? Integer(-lane) : lane;
}

}  // namespace hashlife
