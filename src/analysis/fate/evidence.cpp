#include "analysis/fate/evidence.hpp"

#include "base/limits.hpp"
#include "base/numbers.hpp"

namespace hashlife {
namespace {

Integer width_and_height(const Pattern& pattern) {
  const Rect box = pattern.bounding_box().value_or(Rect{});
  return box.width + box.height;
}

}  // namespace

Evidence::Evidence(const Pattern& start, Integer its_limit, const Control& its_control)
    : control(its_control),
      snapshots(start),
      recogniser(start.rule(), start.generation() % 2 != 0),
      limit(std::move(its_limit)),
      size(width_and_height(start)),
      run(recogniser, narrow(std::min<Integer>(limit, max_time)), 256) {}

void Evidence::reach(const Integer& time) {
  check_stop();
  if (time <= examined) return;
  examined = time;
  if (control.progress) control.progress(examined);
}

bool Evidence::is_growing() const {
  // It takes a few doublings for the samples to show anything.
  return trend.time() > 8 * Integer(std::max<Time>(run.time(), 0)) ? trend.is_rising() : run_grows;
}

Peak Evidence::peak() const {
  Peak peak{snapshots.start().population(), 0, examined == 0};
  if (run.time() >= 0 && run.peak().time <= limit) {
    peak = {run.peak().population, run.peak().time, run.peak().exact && run.time() >= examined};
  }
  if (const std::optional<Sample> record = trend.record();
      record && record->population > peak.population) {
    peak = {record->population, record->generation, false};
  }
  return peak;
}

}  // namespace hashlife
