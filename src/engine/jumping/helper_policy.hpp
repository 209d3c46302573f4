#pragma once

#include <cstdint>

#include "base/clock.hpp"

namespace hashlife {

/// Decides, by measuring, whether the helper threads should be at work. Not thread-safe.
///
/// Some patterns offer only a few branches at a time, and threads that share those spend longer
/// passing cache lines than they save. Where that begins depends on the machine, and even on which
/// cores the threads have landed. So the better way is used for a spell, then the other is tried
/// for a moment, and the spells lengthen for as long as the verdict stands.
class HelperPolicy {
 public:
  using Duration = Clock::duration;

  [[nodiscard]] bool wants_helpers() const { return insists_ || helpers_pay_ != on_trial_; }

  /// Keeps the helpers at work even at a loss, as a test with more threads than cores needs.
  void insist() { insists_ = true; }

  /// Reports work done in the way that wants_helpers() asked for.
  void record(Duration time, std::uint64_t jobs);

 private:
  static constexpr Duration trial = std::chrono::milliseconds(2);
  static constexpr Duration shortest_spell = 2 * trial;
  static constexpr Duration longest_spell = 128 * trial;

  bool insists_ = false;
  bool helpers_pay_ = true;
  bool on_trial_ = false;
  Duration spell_ = 4 * shortest_spell;
  Duration spell_left_ = spell_;
  // The stretch being measured. The end of a spell is the part most like the trial after it.
  Duration time_{};
  std::uint64_t jobs_ = 0;
  double spell_rate_ = 0;
  // A fading sum of log(rate with helpers / rate without). They usually do pay.
  double evidence_ = 0.6;
};

}  // namespace hashlife
