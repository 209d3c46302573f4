// Looking for a state of the whole pattern that comes back.
#pragma once

#include <optional>

#include "engine/pattern/period_search.hpp"

namespace hashlife {

/// The whole pattern at time `from` comes back with this motion. Neither need be the least.
struct Repeat {
  Integer from;
  Motion motion;
};

/// A PeriodSearch of whole states, wherever they have moved to, which compares the cells of each
/// match. Not thread-safe.
class RepeatSearch : private PeriodSearch {
 public:
  /// The snapshots must outlive it.
  RepeatSearch(const Pattern& start, Snapshots& snapshots);

  /// Takes one more sample. The snapshots keep both states of a repeat. Throws Stopped.
  [[nodiscard]] std::optional<Repeat> step();

  using PeriodSearch::front, PeriodSearch::next_stride, PeriodSearch::reach;

 private:
  Snapshots& kept_;
};

/// The repeat, if the state at `from` comes back after `period`. The snapshots then keep both
/// states. Throws Stopped.
[[nodiscard]] std::optional<Repeat> repeat_after(const Integer& from, const Integer& period,
                                                 Snapshots& snapshots);

/// For a true repeat: the first time from which the pattern repeats, and its least period. Throws
/// Stopped.
[[nodiscard]] Repeat least_repeat(const Repeat& repeat, const Snapshots& snapshots);

}  // namespace hashlife
