#include "engine/layers/layer_splitter.hpp"

#include <span>

#include "engine/layers/velocity_probe.hpp"
#include "engine/quadtree/tree.hpp"

namespace hashlife {

NodeId LayerSplitter::merge(const Layered& square, Level at) {
  if (square.first == NodeId::empty) return square.second;
  if (square.second == NodeId::empty) return square.first;
  if (at == leaf_level) {
    Leaf both = store_.cells(square.first);
    const Leaf& second = store_.cells(square.second);
    for (std::size_t y = 0; y < leaf_side; ++y) both.rows[y] |= second.rows[y];
    return interner_.leaf(both);
  }
  const Quad a = store_.children(square.first);
  const Quad b = store_.children(square.second);
  return interner_.join({merge({a.nw, b.nw}, at - 1), merge({a.ne, b.ne}, at - 1),
                         merge({a.sw, b.sw}, at - 1), merge({a.se, b.se}, at - 1)});
}

Layered LayerSplitter::part(NodeId square, NodeId result) {
  if (result == NodeId::empty) return {};
  before_ = {};
  list_leaves(square, level, 0, 0);
  return part(result, level - 1, side / 4, side / 4);
}

void LayerSplitter::list_leaves(NodeId node, Level at, int x, int y) {
  if (node == NodeId::empty) return;
  if (at == leaf_level) {
    before_[static_cast<std::size_t>(y / leaf_side) * leaves_across +
            static_cast<std::size_t>(x / leaf_side)] = node;
    return;
  }
  const int half = 1 << (at - 1);
  const Quad children = store_.children(node);
  list_leaves(children.nw, at - 1, x, y);
  list_leaves(children.ne, at - 1, x + half, y);
  list_leaves(children.sw, at - 1, x, y + half);
  list_leaves(children.se, at - 1, x + half, y + half);
}

/// The square's 32x32 cells from (x, y), which must be at least a leaf from its far edges.
Leaf LayerSplitter::cells_before(int x, int y) const {
  const NodeId* const first = &before_[static_cast<std::size_t>(y / leaf_side) * leaves_across +
                                       static_cast<std::size_t>(x / leaf_side)];
  if (x % leaf_side == 0 && y % leaf_side == 0) return store_.cells(*first);
  const Quad leaves{first[0], first[1], first[leaves_across], first[leaves_across + 1]};
  return leaves.empty() ? Leaf{} : window(store_, leaves, x % leaf_side, y % leaf_side);
}

/// For the piece of the result that lies at (x, y) in the square.
Layered LayerSplitter::part(NodeId result, Level at, int x, int y) {
  if (result == NodeId::empty) return {};
  if (at == leaf_level) return part_leaf(result, x, y);
  const int half = 1 << (at - 1);
  const Quad children = store_.children(result);
  const Layered nw = part(children.nw, at - 1, x, y);
  const Layered ne = part(children.ne, at - 1, x + half, y);
  const Layered sw = part(children.sw, at - 1, x, y + half);
  const Layered se = part(children.se, at - 1, x + half, y + half);
  const Quad second{nw.second, ne.second, sw.second, se.second};
  if (second.empty()) return {result};
  if (second == children) return {NodeId::empty, result};
  return {interner_.join({nw.first, ne.first, sw.first, se.first}), interner_.join(second)};
}

Layered LayerSplitter::part_leaf(NodeId result, int x, int y) {
  constexpr int cycles = side / 4 / Velocity::generations;
  constexpr int half = leaf_side / 2;
  const Leaf& cells = store_.cells(result);
  Leaf ships{};
  for (const Velocity velocity : std::span(layer_velocities).subspan(axis_count, axis_count)) {
    const int from_x = x - cycles * velocity.dx;
    const int from_y = y - cycles * velocity.dy;
    Leaf arrived = cells_before(from_x, from_y);
    for (std::size_t row = 0; row < leaf_side; ++row) arrived.rows[row] &= cells.rows[row];
    if (arrived.empty()) continue;
    const std::array round{
        cells_before(from_x - half, from_y - half), cells_before(from_x + half, from_y - half),
        cells_before(from_x - half, from_y + half), cells_before(from_x + half, from_y + half)};
    const VelocityProbe::Rows moving =
        VelocityProbe(kernel_, {round.data(), &round[1], &round[2], &round[3]})
            .cells_moving(velocity);
    for (std::size_t row = 0; row < leaf_side; ++row) {
      ships.rows[row] |= arrived.rows[row] & static_cast<std::uint32_t>(moving[row + half] >> half);
    }
  }
  if (ships.empty()) return {result};
  if (ships == cells) return {NodeId::empty, result};
  Leaf rest = cells;
  for (std::size_t row = 0; row < leaf_side; ++row) rest.rows[row] ^= ships.rows[row];
  return {interner_.leaf(rest), interner_.leaf(ships)};
}

}  // namespace hashlife
