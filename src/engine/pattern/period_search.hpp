#pragma once

#include <functional>
#include <optional>

#include "base/memory_account.hpp"
#include "engine/pattern/snapshots.hpp"
#include "engine/quadtree/fingerprint.hpp"

namespace hashlife {

/// Looks for a state that comes back, in a number of samples that goes with the square root of the
/// period: Shanks's baby steps and giant steps, on fingerprints. Not thread-safe.
///
/// Each round doubles the stride. Its baby steps are taken both from the start and from where the
/// giant steps have got to, so a cycle that begins late is found too. A match is only a guess.
class PeriodSearch {
 public:
  /// The part of a state that should recur, and the point that its cells are counted from.
  using View = std::function<std::pair<Pattern, Point>(const Pattern& state)>;

  /// The state at `first` seems to come back `period` later. The run of baby steps that took it
  /// began at `run_start`, and may have been in the cycle already.
  struct Match {
    Integer run_start;
    Integer first;
    Integer period;
  };

  /// Only periods that are multiples of `unit` are found. Times are those of the snapshots.
  PeriodSearch(const Pattern& start, Time unit, View view, const Snapshots& snapshots);

  /// Takes one more sample. Throws Stopped.
  [[nodiscard]] std::optional<Match> step();

  /// The latest state so far, the one before it, and the generations to the next.
  [[nodiscard]] const Pattern& front() const { return front_; }
  [[nodiscard]] const Pattern& before_front() const { return before_front_; }
  [[nodiscard]] Time next_stride() const;
  /// From the start to the front.
  [[nodiscard]] Time reach() const { return front_steps_ * unit_; }

 private:
  struct Sighting {
    Time run_start;
    Time steps;
  };

  [[nodiscard]] std::optional<Match> note(const Pattern& state, Sighting sighting);

  Time unit_;
  View view_;
  Integer start_time_;
  Pattern rear_;
  Pattern front_;
  Pattern before_front_;
  // All of these count units.
  Time rear_steps_ = 0;
  Time front_steps_ = 0;
  Time round_start_ = 0;
  Time stride_ = 16;
  Fingerprinter fingerprinter_;
  HashMap<std::uint64_t, Sighting> sightings_;
  MemoryHold memory_;
};

}  // namespace hashlife
