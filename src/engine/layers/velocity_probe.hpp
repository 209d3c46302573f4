#pragma once

#include <array>
#include <cstdint>

#include "engine/geometry/lane_set.hpp"
#include "engine/kernels/kernel.hpp"
#include "engine/layers/velocity.hpp"

namespace hashlife {

/// 64x64 cells and their next four generations, as far as they decide them: enough to tell what is
/// moving in them. The rule must not strobe.
class VelocityProbe {
 public:
  static constexpr int side = 2 * leaf_side;
  /// Bit x of row y is the cell at (x, y).
  using Rows = std::array<std::uint64_t, side>;

  /// Of the cells this far in from the edges, cells_moving() can tell.
  static constexpr int judged_margin = 8;

  VelocityProbe(const Kernel& kernel, const Kernel::Square& leaves);

  /// Those by which every decided cell of the last generation is a shift of the first.
  [[nodiscard]] Velocities velocities() const;

  /// The lanes of the decided live cells of every generation but the last.
  [[nodiscard]] LaneSet lanes(Axis axis) const;

  /// The judged live cells round which all moves at this velocity. Only a guess at ships.
  [[nodiscard]] Rows cells_moving(Velocity velocity) const;
  /// All the judged live cells.
  [[nodiscard]] Rows cells() const;

 private:
  [[nodiscard]] std::uint64_t row(int generation, int y) const;
  [[nodiscard]] std::uint64_t mismatches(Velocity velocity, int y) const;

  // Each generation has the spare rows that the kernel reads.
  static constexpr std::size_t spare = Kernel::max_lanes;
  alignas(64) std::array<std::array<std::uint64_t, side + 2 * spare>,
                         Velocity::generations + 1> generations_{};
};

}  // namespace hashlife
