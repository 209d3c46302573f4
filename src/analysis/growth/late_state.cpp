#include "analysis/growth/late_state.hpp"

#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"
#include "engine/geometry/rect.hpp"

namespace hashlife {

LateState::LateState(const Figure& figure, const Snapshots& snapshots)
    : figure_(figure),
      snapshots_(snapshots),
      pattern_(snapshots.at(figure.time())),
      reach_(2 * (figure.radius() + 2 * figure.period)) {
  for (std::size_t i = 0; i < figure.moves.size(); ++i) {
    motions_.push_back(least_motion_in(square_round(figure.corner(i), 2 * reach_),
                                       {figure.period, figure.moves[i].x, figure.moves[i].y}));
  }
}

Motion LateState::least_motion_in(const Rect& area, const Motion& multiple) const {
  const Pattern first = pattern_.crop(area);
  return shortest_motion(multiple, [&](const Motion& part) {
    return part.period % snapshots_.beat() == 0 &&
           advanced(pattern_, part.period).crop(moved(area, {part.dx, part.dy})) ==
               first.shift(part.dx, part.dy);
  });
}

std::vector<std::size_t> LateState::neighbours(std::size_t corner) const {
  std::vector<std::size_t> others;
  for (const auto& [corners, cells] : figure_.terms) {
    if (corners.size() != 2) continue;
    if (corners[0] == corner) others.push_back(corners[1]);
    if (corners[1] == corner) others.push_back(corners[0]);
  }
  return others;
}

PopulationLaw LateState::law() const {
  const Pattern next = advanced(pattern_, figure_.period);
  const Integer first = pattern_.population();
  const Integer second = next.population();
  const Integer third = advanced(next, figure_.period).population();
  return {figure_.time(), figure_.period, {first, second - first, third - 2 * second + first}};
}

Pattern LateState::seen_from(std::size_t corner, const Integer& time, const Rect& area) const {
  const Motion& motion = motions_[corner];
  const auto periods = floor_div<Integer>(time - figure_.time(), motion.period);
  return advanced(pattern_, time - figure_.time() - periods * motion.period)
      .crop(moved(area, {-periods * motion.dx, -periods * motion.dy}))
      .shift(periods * motion.dx, periods * motion.dy);
}

const Integer& LateState::repeat_population(const std::vector<std::size_t>& corners) const {
  if (const auto known = repeat_populations_.find(corners); known != repeat_populations_.end()) {
    return known->second;
  }
  // It may vary with the phase, but it comes back whenever any of its corners does.
  Integer phases = 0;
  for (const std::size_t corner : corners) phases = gcd(phases, motions_[corner].period);
  const Rect area = repeat_place(figure_, corners, reach_).area;
  Integer sum;
  Pattern state = pattern_;
  for (Integer phase = 0; phase < phases; ++phase) {
    if (phase > 0) state = advanced(state, 1);
    sum += state.crop(area).population() * (figure_.period / phases);
  }
  return repeat_populations_[corners] = sum;
}

double LateState::coefficient() const {
  // Each stage adds a repeat to every ribbon, or k to every face.
  const std::size_t size = figure_.order() == 2 ? 3 : 2;
  Integer cells_times_period;
  for (const auto& [corners, cells] : figure_.terms) {
    if (corners.size() == size) cells_times_period += repeat_population(corners);
  }
  const Integer divisor = pow(Integer(figure_.period), static_cast<unsigned>(size)) * (size - 1);
  const Integer common = gcd(cells_times_period, divisor);
  return Integer(cells_times_period / common).convert_to<double>() /
         Integer(divisor / common).convert_to<double>();
}

}  // namespace hashlife
