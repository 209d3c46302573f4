#pragma once

#include <functional>

#include "base/budget.hpp"
#include "base/memory_account.hpp"
#include "engine/pattern/snapshots.hpp"
#include "hashlife/series.hpp"

namespace hashlife {

/// Advances a two-state pattern on the plane, and counts what that really costs.
///
/// The engine's own count depends on its clock, its threads and what it remembers. So this has a
/// new universe of fixed size and one thread, and makes each jump in one step: the count is then
/// the same everywhere. Functions throw Stopped, or MemoryError if that size was needed and was not
/// to be had. Not thread-safe.
class CountedRun {
 public:
  /// How far top_of_swing() looks.
  static constexpr Time swing_time = 512;

  CountedRun(const Pattern& start, Work allowance);

  /// All states must descend from this copy.
  [[nodiscard]] const Pattern& start() const { return start_; }
  [[nodiscard]] Integer time_of(const Pattern& state) const {
    return state.generation() - start_.generation();
  }

  [[nodiscard]] Pattern advance(Pattern state, Integer generations);
  /// Calls visit(time, population) for `count` generations, from the state's own. It ends early,
  /// and returns false, at a population that is too large to be stepped for long.
  bool scan(const Pattern& state, Time count,
            const std::function<void(const Integer&, const Integer&)>& visit);
  /// The largest population in the next few periods of common machinery, whose swings would hide
  /// slow changes. Where it is too large for them to matter, it is just the state's own.
  [[nodiscard]] Sample top_of_swing(const Pattern& state);

  [[nodiscard]] Work spent() const { return spent_; }
  /// Nothing is refused after that: it is for the caller to end.
  [[nodiscard]] bool is_spent() const { return spent_ >= allowance_; }
  void allow_more(Work work) { allowance_ = std::max(allowance_, spent_ + work); }

 private:
  void count();

  std::size_t bytes_;
  MemoryHold memory_;
  Pattern start_;
  Work allowance_;
  Work spent_ = 0;
  std::uint64_t entries_ = 0;  // That have been counted.
};

}  // namespace hashlife
