#include "engine/jumping/step_length_policy.hpp"

#include <algorithm>

namespace hashlife {

void StepLengthPolicy::after_step(Duration time, Duration elapsed, int aligned_log2) {
  constexpr Duration second = std::chrono::seconds(1);
  constexpr Duration minute = std::chrono::minutes(1);
  // Twice the generations pay if they take under one and a half times as long.
  if (last_log2_ >= 0 && log2_ > last_log2_) longer_pays_ = 2 * time < 3 * last_time_;
  if (log2_ < last_log2_) longer_pays_ = 2 * last_time_ < 3 * time;
  last_log2_ = log2_;
  last_time_ = time;
  if (patience_ > 0) --patience_;

  if (time < minute ? time < std::max(second, elapsed / 16) : longer_pays_) {
    const bool fits = patience_ == 0 || log2_ + 1 < crowded_log2_;
    if (fits && log2_ < aligned_log2) ++log2_;
  } else if (time > 2 * minute && log2_ > 0) {
    --log2_;
  }
}

void StepLengthPolicy::after_crowding(int log2) {
  crowded_log2_ = log2;
  log2_ = std::max(0, log2 - 2);
  last_log2_ = -1;
  patience_ = 64;
}

}  // namespace hashlife
