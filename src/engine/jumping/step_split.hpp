#pragma once

#include <cstdint>
#include <vector>

#include "base/hash_map.hpp"
#include "engine/quadtree/entries.hpp"
#include "hashlife/integer.hpp"

namespace hashlife {

/// How far the nodes of one level are advanced.
enum class Pace : std::uint8_t {
  none,     ///< Not at all: the result is the centre.
  partial,  ///< By the step's count modulo 2^(level - 2).
  full,     ///< By 2^(level - 2).
};

/// How one step of any number of generations divides among the levels.
///
/// A full step is two full steps of the level below. A partial step spends its first half on a
/// full step if the count has that bit, and its second half on the lower bits. So one pass down
/// the tree serves any count, and all of its full steps are shared with every other count.
class StepSplit {
 public:
  /// `generations` is positive. If `odd`, it must be 1, so that full steps always start even.
  /// Returns false if the tags have run out and been reissued, which voids all partial results.
  [[nodiscard]] bool set(const Integer& generations, bool odd);

  [[nodiscard]] Pace first_half(Level level, Pace pace) const {
    return pace == Pace::full || tag(level) != tag(level - 1) ? Pace::full : Pace::none;
  }
  [[nodiscard]] Pace second_half(Level level, Pace pace) const {
    if (pace == Pace::full) return pace;
    return tag(level - 1) == StepTag::none ? Pace::none : Pace::partial;
  }

  /// Equal for two splits exactly when their partial steps at this level are.
  [[nodiscard]] StepTag tag(Level level) const {
    const int bits = level - 2 - lowest_bit_;
    return bits <= 0 ? StepTag::none
                     : tags_[std::min(static_cast<std::size_t>(bits), tags_.size()) - 1];
  }

  /// For the lowest branches, which the kernel steps directly.
  [[nodiscard]] int kernel_generations(Pace pace) const;
  [[nodiscard]] bool odd() const { return odd_; }

 private:
  int lowest_bit_ = 0;
  int low_generations_ = 0;
  bool odd_ = false;
  std::vector<StepTag> tags_;  // For the count's bits from lowest_bit_ up to each higher one.
  // A count is named by the tag of its lower bits and its top bit, so no big number is stored.
  HashMap<std::pair<StepTag, int>, StepTag> known_tags_;
  std::uint32_t tags_issued_ = 0;
};

}  // namespace hashlife
