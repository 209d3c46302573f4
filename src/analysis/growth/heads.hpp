// Guessing the corners of the figure that a pattern makes very late.
#pragma once

#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "engine/pattern/snapshots.hpp"

namespace hashlife {

/// A time so late that, seen in squares of side 2^grain_log2, the heads are points.
struct LateView {
  /// A head must fit in a grain or so, its period in four, and no other head may be within this
  /// many.
  static constexpr int grains_round_head = 16;

  int time_log2;
  int grain_log2;  ///< At least leaf_level, and from 6 to 32 less than time_log2.
};

/// How far each head moves in a period that is common to all.
struct Heads {
  Time period = 1;
  std::vector<Cell> moves;
};

/// Heads whose motions account for every part of the pattern. Multiples of `likely_period` are
/// tried first. It gives up after about `most_work`, and looks no further than three times the
/// view's time. Throws Stopped.
[[nodiscard]] std::optional<Heads> find_heads(const LateView& view, Time likely_period,
                                              Work most_work, Budget& budget,
                                              const Snapshots& snapshots);

}  // namespace hashlife
