#include "analysis/fate/evidence.hpp"

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/size_and_motion.hpp"

namespace hashlife {
Evidence::Evidence(const Pattern& start, Integer its_limit, const Control& its_control)
    : control(its_control),
      snapshots(start),
      recogniser(start.rule(), start.generation() % 2 != 0),
      limit(std::move(its_limit)),
      size(width_and_height(start)),
      populations(0, start.population()),
      run(recogniser, narrow(std::min<Integer>(limit, max_time)), 256,
          Access(start).resources().threads) {}

void Evidence::reach(const Integer& time) {
  if (time > examined) {
    examined = time;
    if (control.progress) control.progress(examined);
  }
  check_stop();
}

bool Evidence::is_growing() const {
  // It takes a few doublings for the samples to show anything.
  return trend.time() > 8 * Integer(std::max<Time>(run.time(), 0)) ? trend.is_rising() : run_grows;
}

Peak Evidence::peak() const {
  const Peak& seen = populations.peak;
  if (run.time() < 0 || run.peak().time > limit || run.peak().population < seen.population) {
    return {seen.population, seen.generation, populations.unbroken_to >= examined};
  }
  return {run.peak().population, run.peak().time, run.peak().exact && run.time() >= examined};
}

}  // namespace hashlife
