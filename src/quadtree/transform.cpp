#include <algorithm>

#include "base/deep_stack.hpp"
#include "base/hash_map.hpp"
#include "base/numbers.hpp"
#include "quadtree/tree.hpp"

namespace hashlife {
namespace {

/// Cuts a square out of four nodes of its own size, at a fixed offset. At each level only the
/// offset's low bits matter, and they are the same for all nodes, so the four ids decide the cut.
class Cutter {
 public:
  Cutter(Store& store, const Integer& x, const Integer& y)
      : store_(store),
        x_(x),
        y_(y),
        leaf_x_(static_cast<int>(narrow(x % leaf_side))),
        leaf_y_(static_cast<int>(narrow(y % leaf_side))),
        aligned_x_(x == 0 ? std::numeric_limits<Level>::max() : lowest_bit(x)),
        aligned_y_(y == 0 ? std::numeric_limits<Level>::max() : lowest_bit(y)) {}

  NodeId cut(Quad nodes, Level level) {
    // Blanking the nodes that an aligned cut does not touch lets more cuts coincide.
    if (level <= aligned_x_) nodes.ne = nodes.se = NodeId::empty;
    if (level <= aligned_y_) nodes.sw = nodes.se = NodeId::empty;
    if (nodes.empty() || level <= std::min(aligned_x_, aligned_y_)) return nodes.nw;
    if (const auto found = cuts_.find(nodes); found != cuts_.end()) return found->second;
    const NodeId result = level == leaf_level ? cut_leaves(nodes) : cut_branches(nodes, level);
    cuts_.try_emplace(nodes, result);
    return result;
  }

 private:
  [[gnu::noinline]] NodeId cut_leaves(const Quad& leaves) {
    return store_.leaf(window(store_, leaves, leaf_x_, leaf_y_));
  }

  NodeId cut_branches(const Quad& nodes, Level level) {
    const int left = bit(x_, level - 1) ? 1 : 0;
    const int top = bit(y_, level - 1) ? 1 : 0;
    const auto child = [&](int x, int y) {
      return store_.children(nodes.at(x >= 2, y >= 2)).at(x % 2 != 0, y % 2 != 0);
    };
    const auto part = [&](int x, int y) {
      return cut({child(x, y), child(x + 1, y), child(x, y + 1), child(x + 1, y + 1)}, level - 1);
    };
    return store_.join(
        {part(left, top), part(left + 1, top), part(left, top + 1), part(left + 1, top + 1)});
  }

  Store& store_;
  const Integer& x_;
  const Integer& y_;
  int leaf_x_;
  int leaf_y_;
  Level aligned_x_;
  Level aligned_y_;
  HashMap<Quad, NodeId> cuts_;
};

/// Turns nodes about their own centres: an optional transpose, then optional flips.
class Turner {
 public:
  Turner(Store& store, Symmetry symmetry)
      : store_(store),
        flip_x_((static_cast<unsigned>(symmetry) & 1) != 0),
        flip_y_((static_cast<unsigned>(symmetry) & 2) != 0),
        transpose_((static_cast<unsigned>(symmetry) & 4) != 0) {}

  NodeId turn(NodeId node) {
    if (node == NodeId::empty) return node;
    if (const auto found = turned_.find(node); found != turned_.end()) return found->second;
    const NodeId result = is_leaf(node) ? turn_leaf(node) : turn_branch(node);
    turned_.try_emplace(node, result);
    return result;
  }

  /// Where cell (0, 0) goes. Any tree will do, since all have the same centre.
  [[nodiscard]] Point image_of_origin() const {
    const Point origin = corner(leaf_level);
    const auto [x, y] =
        image(static_cast<unsigned>(narrow(-origin.x)), static_cast<unsigned>(narrow(-origin.y)));
    return {origin.x + x, origin.y + y};
  }

 private:
  [[nodiscard]] std::pair<unsigned, unsigned> image(unsigned x, unsigned y) const {
    if (transpose_) std::swap(x, y);
    return {flip_x_ ? leaf_side - 1 - x : x, flip_y_ ? leaf_side - 1 - y : y};
  }

  [[gnu::noinline]] NodeId turn_leaf(NodeId leaf) {
    Leaf result{};
    for (unsigned y = 0; y < leaf_side; ++y) {
      for (std::uint32_t row = store_.cells(leaf).rows[y]; row != 0; row &= row - 1) {
        const auto [new_x, new_y] = image(static_cast<unsigned>(std::countr_zero(row)), y);
        result.rows[new_y] |= 1U << new_x;
      }
    }
    return store_.leaf(result);
  }

  NodeId turn_branch(NodeId branch) {
    Quad parts = store_.children(branch);
    if (transpose_) std::swap(parts.ne, parts.sw);
    if (flip_x_) parts = {parts.ne, parts.nw, parts.se, parts.sw};
    if (flip_y_) parts = {parts.sw, parts.se, parts.nw, parts.ne};
    return store_.join({turn(parts.nw), turn(parts.ne), turn(parts.sw), turn(parts.se)});
  }

  Store& store_;
  bool flip_x_;
  bool flip_y_;
  bool transpose_;
  HashMap<NodeId, NodeId> turned_;
};

}  // namespace

Tree shift(Store& store, Tree tree, const Integer& dx, const Integer& dy) {
  if (tree.empty() || (dx == 0 && dy == 0)) return trim(store, tree);
  // The result fits a tree of `level`, which is cut from the children of a tree twice as large.
  const Level level = std::max({tree.level, bit_length(dx) + 1, bit_length(dy) + 1}) + 1;
  const Quad around = store.children(expand(store, tree, level + 1).node);
  const Integer x = power_of_two(level - 1) - dx;
  const Integer y = power_of_two(level - 1) - dy;
  const NodeId moved =
      with_stack_for(level, [&] { return Cutter(store, x, y).cut(around, level); });
  return trim(store, {moved, level});
}

Tree transform(Store& store, Tree tree, Symmetry symmetry) {
  Turner turner(store, symmetry);
  const NodeId turned = with_stack_for(tree.level, [&] { return turner.turn(tree.node); });
  const Point drift = turner.image_of_origin();
  return shift(store, {turned, tree.level}, -drift.x, -drift.y);
}

}  // namespace hashlife
