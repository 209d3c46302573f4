#include "engine/jumping/helper_policy.hpp"

#include <algorithm>
#include <cmath>

namespace hashlife {

void HelperPolicy::record(Duration time, std::uint64_t jobs) {
  time_ += time;
  jobs_ += jobs;
  if (time_ < (on_trial_ ? trial : shortest_spell)) return;
  const double rate = static_cast<double>(jobs_ + 1) / static_cast<double>(time_.count());
  spell_left_ -= time_;
  time_ = {};
  jobs_ = 0;
  if (!on_trial_) {
    spell_rate_ = rate;
    on_trial_ = spell_left_ <= Duration::zero();
    return;
  }
  // One odd stretch, such as a page fault or a busy neighbour, must not decide much.
  const double advantage = std::clamp(std::log(rate / spell_rate_), -0.7, 0.7);
  evidence_ = 0.75 * evidence_ + (helpers_pay_ ? -advantage : advantage);
  const bool stands = helpers_pay_ == (evidence_ > 0);
  const bool confirmed = advantage < 0;
  spell_ = stands && confirmed ? std::min(2 * spell_, longest_spell) : 2 * shortest_spell;
  spell_left_ = spell_;
  helpers_pay_ = evidence_ > 0;
  on_trial_ = false;
}

}  // namespace hashlife
