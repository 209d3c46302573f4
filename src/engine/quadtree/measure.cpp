#include <algorithm>
#include <bit>
#include <vector>

#include "base/hash_map.hpp"
#include "base/numbers.hpp"
#include "engine/quadtree/fold.hpp"
#include "engine/quadtree/tree.hpp"

namespace hashlife {
namespace {

enum class Side : std::uint8_t { west, east, north, south };

/// The children along a side, then the other two.
std::array<NodeId, 4> nearest_first(const Quad& children, Side side) {
  const auto [nw, ne, sw, se] = children;
  switch (side) {
    case Side::west: return {nw, sw, ne, se};
    case Side::east: return {ne, se, nw, sw};
    case Side::north: return {nw, ne, sw, se};
    case Side::south: break;
  }
  return {sw, se, nw, ne};
}

/// The dead lines between a side of a tree, which must not be empty, and its nearest live cell.
Integer margin(const Store& store, Tree tree, Side side) {
  Integer lines;
  std::vector<NodeId> front{tree.node};  // The distinct nodes that are nearest to the side.
  std::array<std::vector<NodeId>, 2> halves;
  for (Level level = tree.level; level > leaf_level; --level) {
    for (std::vector<NodeId>& half : halves) half.clear();
    for (const NodeId node : front) {
      const std::array<NodeId, 4> children = nearest_first(store.children(node), side);
      for (std::size_t i = 0; i < children.size(); ++i) {
        if (children[i] != NodeId::empty) halves[i / 2].push_back(children[i]);
      }
    }
    if (halves[0].empty()) bit_set(lines, static_cast<unsigned>(level - 1));
    front.swap(halves[halves[0].empty() ? 1 : 0]);
    std::ranges::sort(front);
    front.erase(std::ranges::unique(front).begin(), front.end());
  }
  const bool by_column = side == Side::west || side == Side::east;
  std::uint32_t occupied = 0;
  for (const NodeId leaf : front) {
    for (unsigned y = 0; y < leaf_side; ++y) {
      const std::uint32_t row = store.cells(leaf).rows[y];
      occupied |= by_column ? row : (row != 0 ? 1U : 0U) << y;
    }
  }
  const bool from_low = side == Side::west || side == Side::north;
  return lines + (from_low ? std::countr_zero(occupied) : std::countl_zero(occupied));
}

}  // namespace

std::uint64_t small_population(Store& store, NodeId node) {
  if (node == NodeId::empty) return 0;
  if (is_leaf(node)) return static_cast<std::uint64_t>(store.cells(node).population());
  auto& known = store.populations();
  if (const auto found = known.find(node); found != known.end()) return found->second;
  std::uint64_t cells = 0;
  for (const NodeId child : store.children(node).all()) cells += small_population(store, child);
  known[node] = cells;
  return cells;
}

Integer population(Store& store, Tree tree) {
  // Counting how often each node occurs, from the top down, keeps big numbers for two levels only.
  HashMap<NodeId, Integer> occurrences;
  occurrences[tree.node] = 1;
  for (Level level = tree.level; level > max_small_level; --level) {
    HashMap<NodeId, Integer> below;
    for (const auto& [node, count] : occurrences) {
      for (const NodeId child : store.children(node).all()) {
        if (child != NodeId::empty) below[child] += count;
      }
    }
    occurrences = std::move(below);
  }
  Integer cells;
  for (const auto& [node, count] : occurrences) cells += count * small_population(store, node);
  // The cache is outside the tables, so it may keep only a sliver of the limit.
  if (store.populations().size() > store.limit_bytes() / 512) store.populations().clear();
  return cells;
}

std::size_t node_count(const Store& store, Tree tree) {
  HashMap<NodeId, std::uint64_t> visited;
  const auto nothing = [](const auto&...) { return std::uint64_t{0}; };
  fold(store, tree, visited, nothing, nothing);
  return visited.size();
}

std::optional<Rect> bounding_box(const Store& store, Tree tree) {
  if (tree.empty()) return std::nullopt;
  const Point origin = corner(tree.level);
  const Integer side = power_of_two(tree.level);
  const Integer west = margin(store, tree, Side::west);
  const Integer north = margin(store, tree, Side::north);
  return Rect{origin.x + west, origin.y + north, side - west - margin(store, tree, Side::east),
              side - north - margin(store, tree, Side::south)};
}

bool alive(const Store& store, Tree tree, const Point& cell) {
  const Point origin = corner(tree.level);
  const Integer x = cell.x - origin.x;
  const Integer y = cell.y - origin.y;
  if (x < 0 || y < 0 || bit_length(x | y) > tree.level) return false;
  NodeId node = tree.node;
  for (Level level = tree.level; level > leaf_level; --level) {
    node = store.children(node).at(bit(x, level - 1), bit(y, level - 1));
  }
  const auto row = static_cast<std::size_t>(narrow(y % leaf_side));
  return (store.cells(node).rows[row] >> narrow(x % leaf_side) & 1) != 0;
}

}  // namespace hashlife
