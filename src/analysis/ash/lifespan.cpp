#include "analysis/ash/lifespan.hpp"

#include <cassert>

#include "analysis/objects/collision.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"

namespace hashlife {
namespace {

/// A time at which the pattern is not yet the objects, or -1. Since their last collision, the
/// objects run backwards have evolved by the rule. So once the real pattern equals them after this
/// time it stays equal, and a search for that moment is exact.
Time last_known_unsettled(const SettlingRun& run, const ObjectRecogniser& recogniser) {
  assert(run.settled());
  const Time collision =
      last_collision(run.objects(), recogniser.stepper(), run.time()).value_or(-1);
  const Time from = run.population_settles();
  return from > run.history_start() ? std::max(collision, from - 1) : collision;
}

}  // namespace

Time exact_lifespan(const SettlingRun& run, const ObjectRecogniser& recogniser,
                    const Snapshots& snapshots) {
  const Time differs = last_known_unsettled(run, recogniser);
  return narrow(
      snapshots.first_time(differs, run.time(), [&](const Pattern& pattern, const Integer& time) {
        return pattern == snapshots.pattern_of(cells_of(run.objects(), narrow(time)), time);
      }));
}

Time stepped_lifespan(const SettlingRun& run, const Cells& start, ObjectRecogniser& recogniser) {
  const Time differs = last_known_unsettled(run, recogniser);
  const auto is_settled = [&](const Cells& cells, Time time) {
    return time > differs && cells == cells_of(run.objects(), time);
  };
  ShipLiftingStepper stepper(recogniser, Detail::populations);
  stepper.start(start, 0);
  while (stepper.time() + Tiles::round_length <= differs + 1) {
    if (stepper.time() % 256 == 0) check_stop();
    stepper.step_round();
  }
  Time time = stepper.time();
  Cells cells = stepper.cells();
  for (;; time = stepper.time()) {
    check_stop();
    stepper.step_round();
    Cells later = stepper.cells();
    if (is_settled(later, stepper.time())) break;
    cells = std::move(later);
  }
  for (; !is_settled(cells, time); ++time) cells = recogniser.stepper().step(cells, time);
  return time;
}

}  // namespace hashlife
