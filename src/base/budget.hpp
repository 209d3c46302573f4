#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace hashlife {

/// The unit is a round of one tile, or a step of one node: some hundreds of nanoseconds. Work is
/// reckoned from the pattern alone, so it is the same with any clock, threads or memory.
using Work = std::int64_t;

/// Deals work out to the strategies in turns, each twice as long as the last. What a strategy
/// overspends comes out of its next turn. Not thread-safe.
class Budget {
 public:
  explicit Budget(std::size_t strategies, Work first_turn = Work{1} << 16)
      : spent_(strategies), allowance_(first_turn) {}

  void give_turn(std::size_t strategy) { current_ = strategy; }
  void lengthen_turns() { allowance_ += allowance_ < Work{1} << 60 ? allowance_ : 0; }

  void spend(Work work) {
    spent_[current_] += work;
    spent_by_all_ += work;
  }
  /// Lets the strategy whose turn it is do so much more.
  void give_head_start(Work work) { spent_[current_] -= work; }
  /// By the strategy whose turn it is, in all its turns, less any head start.
  [[nodiscard]] Work spent() const { return spent_[current_]; }
  [[nodiscard]] Work spent_by_all() const { return spent_by_all_; }
  /// In this turn; not positive once it is over.
  [[nodiscard]] Work left() const { return allowance_ - spent(); }

 private:
  std::vector<Work> spent_;
  std::size_t current_ = 0;
  Work allowance_;
  Work spent_by_all_ = 0;
};

}  // namespace hashlife
