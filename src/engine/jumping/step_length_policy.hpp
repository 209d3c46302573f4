#pragma once

#include <limits>

#include "base/clock.hpp"

namespace hashlife {

/// Chooses the length of a jump's next step, a power of two. Not thread-safe.
///
/// Long steps skip the most work, but a stop loses the step in progress, and a checkpoint can be
/// taken only between steps. So the length doubles while steps are short beside the run, and goes
/// beyond a minute or two only for as long as that pays.
class StepLengthPolicy {
 public:
  using Duration = Clock::duration;

  explicit StepLengthPolicy(int log2) : log2_(log2) {}

  [[nodiscard]] int log2() const { return log2_; }

  /// After a step that took `time`, of `elapsed` in all, and ended on a multiple of 2^aligned_log2.
  void after_step(Duration time, Duration elapsed, int aligned_log2);

  /// After a step of 2^log2 generations, or over half that, did not fit in memory.
  void after_crowding(int log2);

 private:
  int log2_;
  int last_log2_ = -1;
  Duration last_time_{};
  bool longer_pays_ = false;  // As measured when the length last changed.
  int crowded_log2_ = std::numeric_limits<int>::max();
  int patience_ = 0;  // Steps left before a length that was crowded gets another chance.
};

}  // namespace hashlife
