#include "engine/layers/opposing_share.hpp"

#include <algorithm>
#include <random>

#include "engine/layers/velocity_probe.hpp"

namespace hashlife {
namespace {

/// Four leaves somewhere in a square that is not empty.
Quad random_leaves(const Store& store, Quad square, std::minstd_rand& random) {
  while (std::ranges::none_of(square.all(), is_leaf)) {
    const NodeId child = square.all()[random() % 4];
    if (child != NodeId::empty) square = store.children(child);
  }
  return square;
}

bool holds_opposing_ships(const Store& store, const Kernel& kernel, const Quad& square,
                          std::minstd_rand& random) {
  constexpr int probes = 16;
  Velocities seen = 0;
  for (int i = 0; i < probes; ++i) {
    const VelocityProbe probe(kernel, store.cells(random_leaves(store, square, random)));
    VelocityProbe::Rows others = probe.cells();
    for (std::size_t way = 0; way < 2 * std::size_t{axis_count} && others != VelocityProbe::Rows{};
         ++way) {
      const VelocityProbe::Rows ships = probe.cells_moving(layer_velocities[way]);
      if (ships != VelocityProbe::Rows{}) seen |= 1U << way;
      for (std::size_t y = 0; y < ships.size(); ++y) others[y] &= ~ships[y];
    }
    if (others != VelocityProbe::Rows{}) return false;
  }
  return (seen & seen >> axis_count) != 0;
}

}  // namespace

double opposing_share(Store& store, const Kernel& kernel, std::uint32_t count) {
  constexpr int samples = 96;
  constexpr int patience = 12;
  const Table<BranchEntry>& branches = store.table<BranchEntry>();
  count = std::clamp(count, 1U, branches.size());
  std::minstd_rand random(branches.size());
  int opposing = 0;
  int taken = 0;
  for (; taken < std::min(samples, patience + 4 * opposing); ++taken) {
    const Quad square =
        branches[branches.size() - 1 - static_cast<std::uint32_t>(random() % count)].key;
    if (!square.empty() && holds_opposing_ships(store, kernel, square, random)) ++opposing;
  }
  return static_cast<double>(opposing) / taken;
}

}  // namespace hashlife
