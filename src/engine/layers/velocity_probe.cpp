#include "engine/layers/velocity_probe.hpp"

#include <bit>

namespace hashlife {
namespace {

constexpr std::uint64_t columns_within(int margin) { return ~0ULL << margin & ~0ULL >> margin; }

}  // namespace

VelocityProbe::VelocityProbe(const Kernel& kernel, const Kernel::Square& leaves) {
  Kernel::lay_out(leaves, &generations_[0][spare]);
  for (std::size_t i = 0; i < Velocity::generations; ++i) {
    kernel.step_rows(&generations_[i][spare], &generations_[i + 1][spare], side, false);
  }
}

std::uint64_t VelocityProbe::row(int generation, int y) const {
  return generations_[static_cast<std::size_t>(generation)][spare + static_cast<std::size_t>(y)];
}

std::uint64_t VelocityProbe::mismatches(Velocity velocity, int y) const {
  const std::uint64_t moved = std::rotl(row(0, y - velocity.dy), velocity.dx);
  return (row(Velocity::generations, y) ^ moved) & columns_within(Velocity::generations);
}

Velocities VelocityProbe::velocities() const {
  Velocities found = 0;
  for (std::size_t i = 0; i < layer_velocities.size(); ++i) {
    std::uint64_t any = 0;
    for (int y = Velocity::generations; y < side - Velocity::generations; ++y) {
      any |= mismatches(layer_velocities[i], y);
    }
    found |= (any == 0 ? 1U : 0U) << i;
  }
  return found;
}

LaneSet VelocityProbe::lanes(Axis axis) const {
  LaneSet lanes;
  for (int y = 0; y < side; ++y) {
    std::uint64_t cells = 0;
    for (int age = 0; age < Velocity::generations && age <= y && y < side - age; ++age) {
      cells |= row(age, y) & columns_within(age);
    }
    while (cells != 0) {
      const int first = std::countr_zero(cells);
      const int last = first + std::countr_one(cells >> first) - 1;
      lanes.add(lane_of(axis, first, y), lane_of(axis, last, y));
      cells &= ~1ULL << last;
    }
  }
  return lanes;
}

VelocityProbe::Rows VelocityProbe::cells() const {
  Rows cells{};
  for (int y = judged_margin; y < side - judged_margin; ++y) {
    cells[static_cast<std::size_t>(y)] = row(0, y) & columns_within(judged_margin);
  }
  return cells;
}

VelocityProbe::Rows VelocityProbe::cells_moving(Velocity velocity) const {
  constexpr std::size_t radius = 2;
  Rows near{};
  for (int y = Velocity::generations; y < side - Velocity::generations; ++y) {
    const std::uint64_t wrong = mismatches(velocity, y);
    near[static_cast<std::size_t>(y)] = wrong << 2 | wrong << 1 | wrong | wrong >> 1 | wrong >> 2;
  }
  Rows moving = cells();
  for (std::size_t y = radius; y < side - radius; ++y) {
    moving[y] &= ~(near[y - 2] | near[y - 1] | near[y] | near[y + 1] | near[y + 2]);
  }
  return moving;
}

}  // namespace hashlife
