#pragma once

#include <cstdint>
#include <utility>

namespace hashlife {

/// The saved state of Brent's cycle detection. A sequence is compared with it, and it is renewed at
/// ever longer intervals, so any cycle is met within a few times its length and the way in.
template <class State>
class Landmark {
 public:
  explicit Landmark(State first) : state_(std::move(first)) {}

  [[nodiscard]] const State& state() const { return state_; }

  /// After each comparison that fails. If a renewal is due, saves current() and returns true.
  template <class Current>
  bool pass(const Current& current) {
    if (++passes_ < next_renewal_) return false;
    next_renewal_ += next_renewal_ / 2 + 1;
    state_ = current();
    return true;
  }

 private:
  State state_;
  std::int64_t passes_ = 0;
  std::int64_t next_renewal_ = 1;
};

}  // namespace hashlife
