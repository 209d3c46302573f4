#include "engine/pattern/repeat_search.hpp"

namespace hashlife {
namespace {

std::pair<Pattern, Point> whole_state(const Pattern& state) {
  const Rect box = state.bounding_box().value_or(Rect{});
  return {state, Point{box.x, box.y}};
}

}  // namespace

RepeatSearch::RepeatSearch(const Pattern& start, Snapshots& snapshots)
    : PeriodSearch(start, snapshots.beat(), whole_state, snapshots), kept_(snapshots) {}

std::optional<Repeat> RepeatSearch::step() {
  const std::optional<Match> match = PeriodSearch::step();
  if (!match) return std::nullopt;
  kept_.keep(before_front());
  // The start of a run of baby steps is tried first: jumps from there have been made already.
  for (const Integer& from : {match->run_start, match->first}) {
    const Pattern before = kept_.at(from);
    const Pattern after = kept_.at(from + match->period, before);
    if (const std::optional<Motion> motion = motion_between(before, after, match->period)) {
      kept_.keep(before);
      kept_.keep(after);
      return Repeat{from, *motion};
    }
  }
  return std::nullopt;
}

Repeat least_repeat(const Repeat& repeat, const Snapshots& snapshots) {
  const Pattern cycling = snapshots.at(repeat.from);
  const Motion motion = cycling.empty() ? Motion{1, 0, 0} : least_motion(cycling, repeat.motion);
  const auto repeats = [&](const Pattern& pattern, const Integer& /*time*/) {
    return pattern.empty() ||
           motion_between(pattern, advanced(pattern, motion.period), motion.period) == motion;
  };
  return {snapshots.first_time(-1, repeat.from, repeats), motion};
}

}  // namespace hashlife
