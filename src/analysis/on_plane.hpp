#pragma once

#include <optional>
#include <vector>

#include "analysis/sampling.hpp"
#include "base/landmark.hpp"
#include "history/snapshots.hpp"
#include "settling/settling_run.hpp"

namespace hashlife {

/// Decides the fate of a pattern on the unbounded plane, by stepping while that is affordable and
/// then by jumps. It writes to the Analysis as it learns, so that whatever stops it leaves what is
/// known. Of a periodic input, it fills in only the motion.
class PlaneAnalyser {
 public:
  PlaneAnalyser(Analysis& analysis, ObjectRecogniser& recogniser, Snapshots& snapshots, Time limit,
                const Control& control);

  /// Throws Stopped or MemoryError. Reaching the limit leaves the verdict undecided.
  void run();

  /// For an input that is known to have this motion, with its least period.
  void run_periodic(const Motion& motion);

 private:
  [[nodiscard]] bool decided() const { return analysis_.verdict != Verdict::undecided; }
  void note_progress(Time time);

  void step(std::int64_t max_work);
  [[nodiscard]] bool outgrew_stepping() const;
  void review();
  void note_recurrence(Time time, const Pattern& pattern);
  void step_to_limit();

  void jump();
  void review_samples(const Samples& samples, const Pattern& last);
  void consider_irregular_growth(bool costly);
  void consider_growth(const Law& law, Time holds_at, const std::function<Time()>& find_start);

  Analysis& analysis_;
  ObjectRecogniser& recogniser_;
  Snapshots& snapshots_;
  Time limit_;
  const Control& control_;
  Time horizon_;  // Growth that is regular up to here is taken to be so for ever.
  SettlingRun run_;
  Time time_ = 0;
  Time next_law_ = 0;  // After a law has failed, no other is tried before this.

  // A state to compare later ones with, renewed at ever longer intervals.
  std::optional<Landmark<std::pair<Time, Pattern>>> landmark_;

  std::vector<Samples> samples_;
};

}  // namespace hashlife
