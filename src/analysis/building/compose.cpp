#include "hashlife/compose.hpp"

#include <map>

#include "analysis/building/past.hpp"
#include "analysis/building/scene.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/placing.hpp"
#include "engine/pattern/size_and_motion.hpp"
#include "engine/rules/neighbourhood.hpp"
#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"

namespace hashlife {
namespace {

void check_rewinds(const Scene& scene, std::span<const Object> objects, const Pattern& pattern,
                   const Integer& generations) {
  const std::optional<Time> past = undisturbed_past(objects, scene.stepper());
  if (past && generations > *past) {
    std::string culprits;
    for (const Object& object : colliding_at(objects, scene.stepper(), -*past - 1)) {
      culprits += (culprits.empty() ? "" : " and ") + scene.phrase_for(object);
    }
    throw InputError("it can be rewound by only " + std::to_string(*past) + ", to generation " +
                     Integer(pattern.generation() - *past).str() + ": before that, " +
                     (culprits.empty() ? "its objects" : culprits) + " would have interacted");
  }
  // Two velocities differ by at least a cell in the product of their periods.
  Time slowest = 0;
  for (const Object& object : objects) {
    if (object.species->moves()) slowest = std::max(slowest, object.species->period());
  }
  if (generations >= furthest_past &&
      (width_and_height(pattern) + 4 * Integer(slowest) + 8) * slowest * slowest >= furthest_past) {
    throw InputError("its objects are too far apart to be rewound by 2^59 generations or more");
  }
}

}  // namespace

std::optional<Pattern> rewind(const Pattern& pattern, const Integer& generations,
                              const Control& control) try {
  if (generations < 0) throw InputError("a count of generations to rewind cannot be negative");
  if (generations == 0) return pattern;
  const Limits limits(control);
  Scene scene(pattern);
  const SortedCells sorted = scene.sort(scene.cells());
  if (!sorted.active.empty()) {
    throw InputError("only objects can be rewound, and there is " +
                     scene.phrase_for(sorted.active.front()));
  }
  check_rewinds(scene, sorted.objects, pattern, generations);
  std::map<std::pair<Time, Cell>, std::vector<Object>> by_motion;
  for (const Object& object : sorted.objects) {
    by_motion[{object.species->period(), object.species->cycle.displacement}].push_back(object);
  }
  Pattern earlier = scene.pattern_of({});
  for (const auto& [motion, objects] : by_motion) {
    const auto& [period, move] = motion;
    const Integer periods = generations / period;
    earlier = earlier | scene.pattern_of(cells_of(objects, -narrow(generations % period)))
                            .shift(-periods * move.x, -periods * move.y);
  }
  return earlier.with_rule(pattern.rule()).with_generation(pattern.generation() - generations);
} catch (const Stopped&) {
  return std::nullopt;
}

std::optional<Pattern> place(const Pattern& pattern, const Placement& placement,
                             const Control& control) try {
  if (placement.generations % 2 != 0 && strobes(pattern.rule().table())) {
    throw InputError(
        "under a rule whose background flips, parts must be an even number of generations apart");
  }
  const Limits limits(control);
  const Rect before = pattern.extent().value_or(Rect{});
  const Pattern image =
      placement.turn == Symmetry::identity ? pattern : pattern.transform(placement.turn);
  const Rect after = image.extent().value_or(Rect{});
  const Point corner = placement.at.value_or(Point{before.x, before.y});
  const Pattern placed =
      image.shift(corner.x - after.x + placement.shift.x, corner.y - after.y + placement.shift.y);
  if (shift_onto_grid(placed.extent(), placed.rule())) {
    throw InputError("it would lie outside the grid of " + placed.rule().name());
  }
  const std::optional<Pattern> timed = placement.generations <= 0
                                           ? rewind(placed, -placement.generations, control)
                                           : placed.advance(placement.generations, control);
  if (!timed || timed->generation() != pattern.generation() + placement.generations) {
    return std::nullopt;
  }
  return timed->with_generation(pattern.generation());
} catch (const Stopped&) {
  return std::nullopt;
}

}  // namespace hashlife
