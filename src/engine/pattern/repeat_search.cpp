#include "engine/pattern/repeat_search.hpp"

#include "engine/pattern/engine.hpp"
#include "engine/pattern/size_and_motion.hpp"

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
  if (auto repeat = repeat_after(match->run_start, match->period, kept_)) return repeat;
  return repeat_after(match->first, match->period, kept_);
}

std::optional<Repeat> repeat_after(const Integer& from, const Integer& period,
                                   Snapshots& snapshots) {
  const Pattern before = snapshots.at(from);
  const Pattern after = snapshots.at(from + period, before);
  // Nothing comes of nothing, whatever the background does.
  const std::optional<Motion> motion =
      is_extinct(before) ? Motion{period, 0, 0} : motion_between(before, after, period);
  if (!motion) return std::nullopt;
  snapshots.keep(before);
  snapshots.keep(after);
  return Repeat{from, *motion};
}

Repeat least_repeat(const Repeat& repeat, const Snapshots& snapshots) {
  const Pattern cycling = snapshots.at(repeat.from);
  const Motion motion =
      is_extinct(cycling) ? Motion{1, 0, 0} : least_motion(cycling, repeat.motion);
  const auto repeats = [&](const Pattern& pattern, const Integer& /*time*/) {
    return is_extinct(pattern) ||
           motion_between(pattern, advanced(pattern, motion.period), motion.period) == motion;
  };
  return {snapshots.first_time(-1, repeat.from, repeats), motion};
}

}  // namespace hashlife
