#include <algorithm>

#include "base/numbers.hpp"
#include "engine/quadtree/rebuild.hpp"
#include "engine/quadtree/tree.hpp"

namespace hashlife {
namespace {

/// Cuts a square out of four nodes of its own size, at a fixed offset. At each level only the
/// offset's low bits matter, and they are the same for all nodes, so the four ids decide the cut.
class Cut {
 public:
  using Key = Quad;

  Cut(const Store& store, const Integer& x, const Integer& y)
      : store_(store),
        x_(x),
        y_(y),
        leaf_x_(static_cast<int>(narrow(x % leaf_side))),
        leaf_y_(static_cast<int>(narrow(y % leaf_side))),
        aligned_x_(x == 0 ? std::numeric_limits<Level>::max() : lowest_bit(x)),
        aligned_y_(y == 0 ? std::numeric_limits<Level>::max() : lowest_bit(y)) {}

  [[nodiscard]] std::optional<NodeId> shortcut(Quad& nodes, Level level) const {
    // Blanking the nodes that an aligned cut does not touch lets more cuts coincide.
    if (level <= aligned_x_) nodes.ne = nodes.se = NodeId::empty;
    if (level <= aligned_y_) nodes.sw = nodes.se = NodeId::empty;
    if (nodes.empty() || level <= std::min(aligned_x_, aligned_y_)) return nodes.nw;
    return std::nullopt;
  }

  [[nodiscard]] Leaf leaf(const Quad& leaves) const {
    return window(store_, leaves, leaf_x_, leaf_y_);
  }

  [[nodiscard]] std::array<Quad, 4> children(const Quad& nodes, Level level) const {
    const int left = bit(x_, level - 1) ? 1 : 0;
    const int top = bit(y_, level - 1) ? 1 : 0;
    const auto child = [&](int x, int y) {
      return store_.children(nodes.at(x >= 2, y >= 2)).at(x % 2 != 0, y % 2 != 0);
    };
    const auto part = [&](int x, int y) {
      return Quad{child(x, y), child(x + 1, y), child(x, y + 1), child(x + 1, y + 1)};
    };
    return {part(left, top), part(left + 1, top), part(left, top + 1), part(left + 1, top + 1)};
  }

 private:
  const Store& store_;
  const Integer& x_;
  const Integer& y_;
  int leaf_x_;
  int leaf_y_;
  Level aligned_x_;
  Level aligned_y_;
};

/// Turns nodes about their own centres: an optional transpose, then optional flips.
class Turn {
 public:
  using Key = NodeId;

  Turn(const Store& store, Symmetry symmetry)
      : store_(store),
        flip_x_((static_cast<unsigned>(symmetry) & 1) != 0),
        flip_y_((static_cast<unsigned>(symmetry) & 2) != 0),
        transpose_((static_cast<unsigned>(symmetry) & 4) != 0) {}

  [[nodiscard]] static std::optional<NodeId> shortcut(NodeId node, Level /*level*/) {
    return if_empty(node);
  }

  [[nodiscard]] Leaf leaf(NodeId node) const {
    Leaf result{};
    for (unsigned y = 0; y < leaf_side; ++y) {
      for (std::uint32_t row = store_.cells(node).rows[y]; row != 0; row &= row - 1) {
        const auto [new_x, new_y] = image(static_cast<unsigned>(std::countr_zero(row)), y);
        result.rows[new_y] |= 1U << new_x;
      }
    }
    return result;
  }

  [[nodiscard]] std::array<NodeId, 4> children(NodeId branch, Level /*level*/) const {
    Quad parts = store_.children(branch);
    if (transpose_) std::swap(parts.ne, parts.sw);
    if (flip_x_) parts = {parts.ne, parts.nw, parts.se, parts.sw};
    if (flip_y_) parts = {parts.sw, parts.se, parts.nw, parts.ne};
    return parts.all();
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

  const Store& store_;
  bool flip_x_;
  bool flip_y_;
  bool transpose_;
};

}  // namespace

Tree shift(Store& store, Tree tree, const Integer& dx, const Integer& dy) {
  if (tree.empty() || (dx == 0 && dy == 0)) return trim(store, tree);
  // The result fits a tree of `level`, which is cut from the children of a tree twice as large.
  const Level level = std::max({tree.level, bit_length(dx) + 1, bit_length(dy) + 1}) + 1;
  const Quad around = store.children(expand(store, tree, level + 1).node);
  const Integer x = power_of_two(level - 1) - dx;
  const Integer y = power_of_two(level - 1) - dy;
  const NodeId moved = rebuild(store, Cut(store, x, y), around, level);
  return trim(store, {moved, level});
}

Tree transform(Store& store, Tree tree, Symmetry symmetry) {
  const Turn turn(store, symmetry);
  const NodeId turned = rebuild(store, turn, tree.node, tree.level);
  const Point drift = turn.image_of_origin();
  return shift(store, {turned, tree.level}, -drift.x, -drift.y);
}

}  // namespace hashlife
