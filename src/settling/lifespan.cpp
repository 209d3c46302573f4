#include "settling/lifespan.hpp"

#include "base/numbers.hpp"
#include "objects/collision.hpp"

namespace hashlife {

Time exact_lifespan(const SettlingRun& run, const ObjectRecogniser& recogniser,
                    const Snapshots& snapshots) {
  // Since their last collision, the objects run backwards have evolved by the rule. So once the
  // real pattern equals them it stays equal, and a search for that moment is exact.
  Time differs = last_collision(run.objects(), recogniser.stepper(), run.time(), [&] {
                   snapshots.check_stop();
                 }).value_or(-1);
  if (const Time from = run.population_settles(); from > run.history_start()) {
    differs = std::max(differs, from - 1);
  }
  return narrow(
      snapshots.first_time(differs, run.time(), [&](const Pattern& pattern, const Integer& time) {
        return pattern == snapshots.pattern_of(cells_of(run.objects(), narrow(time)), time);
      }));
}

}  // namespace hashlife
