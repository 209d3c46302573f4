#include "analysis/lifespan.hpp"

#include "objects/collision.hpp"

namespace hashlife {

Time exact_lifespan(const Tracker& tracker, const Catalogue& catalogue, const Timeline& timeline) {
  // Since their last collision, the objects run backwards have evolved by the rule. So once the
  // real pattern equals them it stays equal, and a search for that moment is exact.
  Time differs =
      last_collision(tracker.objects(), catalogue.stepper(), tracker.time()).value_or(-1);
  if (const Time from = tracker.population_settles(); from > tracker.history_start()) {
    differs = std::max(differs, from - 1);
  }
  return timeline.first_time(differs, tracker.time(), [&](const Pattern& pattern, Time time) {
    return pattern == timeline.pattern_of(cells_of(tracker.objects(), time), time);
  });
}

}  // namespace hashlife
