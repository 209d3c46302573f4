#include "proof/repeats.hpp"

namespace hashlife {

std::pair<Pattern, Point> whole_state(const Pattern& state) {
  const Rect box = state.bounding_box().value_or(Rect{});
  return {state, Point{box.x, box.y}};
}

std::optional<Repeat> repeat_at(const PeriodSearch::Match& match, const PeriodSearch& search,
                                Snapshots& snapshots) {
  snapshots.keep(search.before_front());
  // The start of a run of baby steps is tried first: jumps from there have been made already.
  for (const Integer& from : {match.run_start, match.first}) {
    const Pattern before = snapshots.at(from);
    const Pattern after = snapshots.at(from + match.period, before);
    if (const std::optional<Motion> motion = motion_between(before, after, match.period)) {
      snapshots.keep(before);
      snapshots.keep(after);
      return Repeat{from, *motion};
    }
  }
  return std::nullopt;
}

Repeat least_repeat(const Repeat& repeat, const Snapshots& snapshots) {
  const Pattern cycling = snapshots.at(repeat.from);
  const Motion motion =
      cycling.empty() ? Motion{1, 0, 0} : snapshots.least_motion(cycling, repeat.motion);
  const auto repeats = [&](const Pattern& pattern, const Integer& /*time*/) {
    return pattern.empty() || motion_between(pattern, snapshots.advance(pattern, motion.period),
                                             motion.period) == motion;
  };
  return {snapshots.first_time(-1, repeat.from, repeats), motion};
}

}  // namespace hashlife
