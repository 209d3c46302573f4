#pragma once

#include <cstddef>
#include <cstdint>

#include "hashlife/universe.hpp"

namespace hashlife {

/// Decides, by measuring, whether steps are plain or in layers. Not thread-safe.
///
/// A cost is the bytes of new entries, which time follows closely. Going into layers has a price in
/// proportion to the pattern, and is a loss on all but a few patterns. So it waits until plain
/// steps are seen to spend mostly on opposing ships, and layers would save well over that price. It
/// is undone if it does not pay, and then the next time needs more evidence.
class MethodPolicy {
 public:
  explicit MethodPolicy(Method method) : method_(method) {}

  [[nodiscard]] Method method() const { return method_; }
  [[nodiscard]] bool wants_layers() const {
    return method_ == Method::automatic ? layers_pay_ : method_ == Method::streams;
  }

  /// Before a step, with the generations from its start to the end of its jump.
  void before_step(double generations, double remaining);

  /// After each attempt at the step, in the way that wants_layers() asked for.
  void after_attempt(std::size_t cost, std::uint64_t passings);

  /// The cost that after_reading() should now be told about, or 0 while that is too little.
  [[nodiscard]] std::size_t unread_cost() const;
  /// `share` is as opposing_share() gives it. Only above `least_share` does `nodes`, the size of
  /// the pattern, matter.
  void after_reading(double share, std::size_t nodes);
  static constexpr double least_share = 0.5;

  void after_step();

  /// After layers have lost, or did not fit in memory.
  void give_up_layers();

 private:
  struct PlainStep {
    double generations = 0;
    double cost = 0;
  };

  [[nodiscard]] double plain_cost(double generations) const;
  void weigh_layers();

  Method method_;
  bool layers_pay_ = false;
  double caution_ = 1;

  double generations_ = 0;
  double remaining_ = 0;
  double step_cost_ = 0;
  bool changed_method_ = false;  // Within this step, whose cost then says little.
  PlainStep last_plain_;
  double growth_ = 1;  // A plain step's cost goes with this power of its length.

  std::size_t unread_cost_ = 0;
  int doublings_ = 0;         // Of the cost between readings.
  double saving_share_ = 0;   // What layers would save, by the last reading. It may be negative.
  double missed_saving_ = 0;  // The sum of those savings.
  double price_ = 0;

  double loss_ = 0;           // Of layers, against plain_cost().
  double cost_unpassed_ = 0;  // Since layers last passed each other.
};

}  // namespace hashlife
