#pragma once

#include "engine/kernels/kernel.hpp"
#include "engine/layers/velocity.hpp"
#include "engine/quadtree/interner.hpp"

namespace hashlife {

/// Proves that two layers cannot meet. Each thread has its own, and they share what they find
/// through the store's tables. The rule must not strobe.
///
/// A square *moves as one* if four generations only shift it, wherever it decides them. That is a
/// fact about each 9x9 cells, so it holds of a square if it holds of nine overlapping parts. The
/// square then goes on shifting for its whole step, and keeps to the lanes that it began in.
class PassingTest {
 public:
  /// Both must outlive it.
  PassingTest(const Kernel& kernel, Interner& interner)
      : kernel_(kernel), interner_(interner), store_(interner.store()) {}

  /// Whether the first layer goes forward or rests, the second goes backward, and no cell has both
  /// for neighbours during the step. Throws TableFull.
  [[nodiscard]] bool pass_freely(const Layered& square, Level level);

 private:
  [[nodiscard]] Velocities velocities(const Quad& square, Level level);
  [[nodiscard]] LaneSet lanes(const Quad& square, Level level, Axis axis);
  [[nodiscard]] Velocities velocities_of_leaves(const Quad& leaves) const;
  [[nodiscard]] LaneSet lanes_of_leaves(const Quad& leaves, Axis axis) const;

  const Kernel& kernel_;
  Interner& interner_;
  Store& store_;
};

}  // namespace hashlife
