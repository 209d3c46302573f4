#include "analysis/fate/periodic.hpp"

#include <algorithm>
#include <set>

#include "analysis/measures/activity.hpp"
#include "analysis/measures/rule_ranges.hpp"
#include "analysis/measures/symmetry.hpp"
#include "analysis/objects/apgcode.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"
#include "engine/pattern/listed_cells.hpp"

namespace hashlife {
namespace {

/// Whether the objects have traded places after a fraction of their common period, as two copies
/// of an oscillator that goes round in a circle can.
bool repeats_after(std::span<const Object> objects, const Motion& motion) {
  std::vector<Object> later(objects.begin(), objects.end());
  for (Object& object : later) {
    const Cycle& cycle = object.species->cycle;
    const Integer periods = motion.period / cycle.period();
    object.epoch -= narrow(motion.period % cycle.period());
    object.origin = object.origin + Cell{narrow(periods * cycle.displacement.x - motion.dx),
                                         narrow(periods * cycle.displacement.y - motion.dy)};
  }
  return cells_of(later, 0) == cells_of(objects, 0);
}

}  // namespace

std::optional<Motion> joint_motion(std::span<const Object> objects, bool strobes) {
  if (objects.empty()) return std::nullopt;
  const Species& first = *objects.front().species;
  std::set<Time> periods;
  for (const Object& object : objects) {
    if (!same_velocity(first, *object.species)) return std::nullopt;
    periods.insert(object.species->period());
  }
  Integer common = 1;
  for (const Time period : periods) common = lcm(common, Integer(period));
  const Integer repeats = common / first.period();
  const Motion joint{common, repeats * first.cycle.displacement.x,
                     repeats * first.cycle.displacement.y};
  return shortest_motion(joint, [&](const Motion& part) {
    return (!strobes || part.period % 2 == 0) && repeats_after(objects, part);
  });
}

void describe_periodic(Periodic& periodic, const ObjectRecogniser& recogniser,
                       const Pattern& pattern) {
  const Motion& motion = periodic.motion;
  periodic.kind = motion.period == 1 ? Periodic::Kind::still_life : Periodic::Kind::oscillator;
  if (moves(motion)) periodic.kind = Periodic::Kind::spaceship;

  if (!CellStepper::serves(pattern.rule()) || !is_listable(pattern) ||
      listed_size(pattern) * motion.period > ObjectRecogniser::max_cycle_cells) {
    return;
  }
  Cycle cycle{{states_of(pattern)}, {narrow(motion.dx), narrow(motion.dy)}};
  for (Pattern phase = pattern; cycle.period() < motion.period;) {
    check_stop();
    if (pattern.rule().grid()) phase = advanced(phase, 1);
    cycle.phases.push_back(
        pattern.rule().grid() ? states_of(phase)
                              : recogniser.stepper().step(cycle.phases.back(), cycle.period() - 1));
  }
  if (pattern.rule().states() == 2) measure_activity(cycle, periodic);
  if (!pattern.rule().grid()) {
    measure_symmetry(cycle, pattern.rule(), periodic);
    if (pattern.rule().is_plain()) measure_rule_ranges(cycle, pattern.rule(), periodic);
  }
  // A code spells out every column of every phase's box, in each orientation.
  constexpr std::int64_t max_code_work = std::int64_t{1} << 26;
  const Box box = box_of(cycle.phases.front());
  // Each strip that has a cell may also spell out a gap, at a character for 20 columns.
  const Integer population = pattern.population();
  const auto gaps = [&](std::int64_t along, std::int64_t across) -> Integer {
    return std::min(population, Integer(across / wechsler_strip_height + 1)) * along / 20;
  };
  const Integer length = Integer(box.width()) + box.height() + 8 * population +
                         std::max(gaps(box.width(), box.height()), gaps(box.height(), box.width()));
  const Integer work = length * motion.period * 8;
  if (!pattern.rule().grid() && work <= max_code_work) periodic.apgcode = recogniser.apgcode(cycle);
}

}  // namespace hashlife
