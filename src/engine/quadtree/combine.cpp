#include <algorithm>

#include "base/numbers.hpp"
#include "engine/quadtree/rebuild.hpp"
#include "engine/quadtree/tree.hpp"

namespace hashlife {
namespace {

struct Combination {
  using Key = std::pair<NodeId, NodeId>;

  [[nodiscard]] std::optional<NodeId> shortcut(const Key& key, Level /*level*/) const {
    const auto [a, b] = key;
    if (a == b) return apply(1, 1) != 0 ? a : NodeId::empty;
    if (b == NodeId::empty) return apply(1, 0) != 0 ? a : NodeId::empty;
    if (a == NodeId::empty) return apply(0, 1) != 0 ? b : NodeId::empty;
    return std::nullopt;
  }

  [[nodiscard]] Leaf leaf(const Key& key) const {
    Leaf result;
    std::ranges::transform(store.cells(key.first).rows, store.cells(key.second).rows,
                           result.rows.begin(),
                           [&](std::uint32_t a, std::uint32_t b) { return apply(a, b); });
    return result;
  }

  [[nodiscard]] std::array<Key, 4> children(const Key& key, Level /*level*/) const {
    const Quad a = store.children(key.first);
    const Quad b = store.children(key.second);
    return {{{a.nw, b.nw}, {a.ne, b.ne}, {a.sw, b.sw}, {a.se, b.se}}};
  }

  [[nodiscard]] std::uint32_t apply(std::uint32_t a, std::uint32_t b) const {
    switch (operation) {
      case SetOperation::unite: return a | b;
      case SetOperation::intersect: return a & b;
      case SetOperation::subtract: return a & ~b;
      case SetOperation::exclusive_or: break;
    }
    return a ^ b;
  }

  const Store& store;
  SetOperation operation;
};

enum class Coordinate : std::uint8_t { x, y };
enum class Keep : std::uint8_t { before, from };

/// Clears one side of a line. The line crosses all nodes of a level at the same place, so a node's
/// id decides what is left of it.
struct Slice {
  /// A node, and whether the line crosses it.
  using Key = std::pair<NodeId, bool>;

  [[nodiscard]] static std::optional<NodeId> shortcut(const Key& key, Level /*level*/) {
    return key.second ? if_empty(key.first) : key.first;
  }

  [[nodiscard]] Leaf leaf(const Key& key) const {
    const auto place = static_cast<unsigned>(narrow(line % leaf_side));
    Leaf result = store.cells(key.first);
    for (unsigned y = 0; y < leaf_side; ++y) {
      const std::uint32_t whole_row = y < place ? ~0U : 0U;
      const std::uint32_t before = coordinate == Coordinate::x ? (1U << place) - 1 : whole_row;
      result.rows[y] &= keep == Keep::before ? before : ~before;
    }
    return result;
  }

  [[nodiscard]] std::array<Key, 4> children(const Key& key, Level level) const {
    const Quad parts = store.children(key.first);
    const bool line_in_second_half = bit(line, level - 1);
    const auto part = [&](bool east, bool south) -> Key {
      const bool in_second_half = coordinate == Coordinate::x ? east : south;
      const bool crossed = in_second_half == line_in_second_half;
      const bool kept = crossed || in_second_half == (keep == Keep::from);
      return {kept ? parts.at(east, south) : NodeId::empty, crossed};
    };
    return {part(false, false), part(true, false), part(false, true), part(true, true)};
  }

  const Store& store;
  Coordinate coordinate;
  Keep keep;
  const Integer& line;
};

/// `line` counts from the tree's corner, and may miss the tree.
NodeId slice(Store& store, Tree tree, Coordinate coordinate, Keep keep, const Integer& line) {
  if (line <= 0) return keep == Keep::from ? tree.node : NodeId::empty;
  if (bit_length(line) > tree.level) return keep == Keep::before ? tree.node : NodeId::empty;
  return rebuild(store, Slice{store, coordinate, keep, line}, {tree.node, true}, tree.level);
}

}  // namespace

Tree combine(Store& store, Tree a, Tree b, SetOperation operation) {
  const Level level = std::max(a.level, b.level);
  a = expand(store, a, level);
  b = expand(store, b, level);
  const NodeId node = rebuild(store, Combination{store, operation}, {a.node, b.node}, level);
  return trim(store, {node, level});
}

Tree crop(Store& store, Tree tree, const Rect& area) {
  const Point origin = corner(tree.level);
  tree.node = slice(store, tree, Coordinate::x, Keep::from, area.x - origin.x);
  tree.node = slice(store, tree, Coordinate::x, Keep::before, area.x - origin.x + area.width);
  tree.node = slice(store, tree, Coordinate::y, Keep::from, area.y - origin.y);
  tree.node = slice(store, tree, Coordinate::y, Keep::before, area.y - origin.y + area.height);
  return trim(store, tree);
}

Tree filled(Store& store, const Rect& area) {
  const Integer reach = std::max(abs(area.x) + area.width, abs(area.y) + area.height);
  const Level level = std::max(min_tree_level, bit_length(reach) + 1);
  Leaf solid;
  solid.rows.fill(~0U);
  Tree tree{store.leaf(solid), leaf_level};
  for (; tree.level < level; ++tree.level) {
    tree.node = store.join({tree.node, tree.node, tree.node, tree.node});
  }
  return crop(store, tree, area);
}

}  // namespace hashlife
