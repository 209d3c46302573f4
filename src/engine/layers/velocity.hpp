#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace hashlife {

/// Cells moved in every `generations`.
struct Velocity {
  static constexpr int generations = 4;

  int dx;
  int dy;
};

/// The lines that gliders and the three small orthogonal ships travel along, from 0 to 3.
using Axis = std::uint32_t;
inline constexpr Axis axis_count = 4;

/// Forward along each axis, then backward along each, then at rest.
inline constexpr std::array<Velocity, 2 * axis_count + 1> layer_velocities{
    {{1, 1}, {1, -1}, {2, 0}, {0, 2}, {-1, -1}, {-1, 1}, {-2, 0}, {0, -2}, {0, 0}}};

/// A bit for each of layer_velocities.
using Velocities = std::uint32_t;
inline constexpr Velocities any_velocity = (1U << layer_velocities.size()) - 1;
inline constexpr Velocities any_forward = (1U << axis_count) - 1;
inline constexpr Velocities any_backward = any_forward << axis_count;
inline constexpr Velocities at_rest = 1U << 2 * axis_count;

/// Numbers the lines along an axis. Neighbouring cells differ by at most lane_reach().
[[nodiscard]] constexpr int lane_of(Axis axis, int x, int y) {
  return std::array{x - y, x + y, y, x}[axis];
}
[[nodiscard]] constexpr int lane_reach(Axis axis) { return axis < 2 ? 2 : 1; }

}  // namespace hashlife
