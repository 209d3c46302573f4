#include "engine/quadtree/scan.hpp"

#include <vector>

#include "base/deep_stack.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/quadtree/tree.hpp"

namespace hashlife {
namespace {

/// Positions wrap modulo 2^64 on the way down a large tree, and come right at the leaves.
using Wrapping = std::uint64_t;

Wrapping wrap(const Integer& value) {
  return floor_mod(value, power_of_two(64)).convert_to<Wrapping>();
}

template <class Node>
struct StripNode {
  Wrapping x;
  Node node;
};

std::array<NodeId, 4> children(const Store& store, NodeId branch) {
  return store.children(branch).all();
}

/// Calls visit(y, strip) for each row of leaves within a row of nodes.
template <class Node, class Visit>
void scan_strip(const Store& store, std::span<const StripNode<Node>> strip, Level level, Wrapping y,
                const Visit& visit) {
  if (strip.empty()) return;
  if (level == leaf_level) {
    check_stop();
    visit(static_cast<std::int64_t>(y), strip);
    return;
  }
  const Wrapping half = level <= 64 ? Wrapping{1} << (level - 1) : 0;
  std::vector<StripNode<Node>> halved;
  for (const bool south : {false, true}) {
    halved.clear();
    for (const auto& [x, node] : strip) {
      const std::array<Node, 4> parts = children(store, node);
      for (const bool east : {false, true}) {
        const Node& child = parts[(south ? 2U : 0U) + (east ? 1U : 0U)];
        if (child != Node{}) halved.push_back({east ? x + half : x, child});
      }
    }
    scan_strip<Node>(store, halved, level - 1, south ? y + half : y, visit);
  }
}

template <class Node, class Visit>
void scan_tree(const Store& store, const Node& node, Level level, const Point& origin,
               const Visit& visit) {
  const Point start = corner(level);
  const StripNode<Node> root{wrap(start.x - origin.x), node};
  with_stack_for(
      level, [&] { scan_strip<Node>(store, {&root, 1}, level, wrap(start.y - origin.y), visit); });
}

int state_in_rows(const std::array<std::uint32_t, max_planes>& rows, int column) {
  int state = 0;
  for (std::size_t bit = 0; bit < max_planes; ++bit) {
    state |= static_cast<int>(rows[bit] >> column & 1) << bit;
  }
  return state;
}

}  // namespace

void for_each_leaf(const Store& store, Tree tree,
                   const std::function<void(const Point&, const Leaf&)>& visit) {
  // An explicit stack keeps the visitor on the caller's thread at any depth.
  std::vector<std::pair<Tree, Point>> pending;
  if (!tree.empty()) pending.emplace_back(tree, corner(tree.level));
  while (!pending.empty()) {
    const auto [part, at] = std::move(pending.back());
    pending.pop_back();
    if (part.level == leaf_level) {
      visit(at, store.cells(part.node));
      continue;
    }
    const Integer half = power_of_two(part.level - 1);
    for (const bool south : {true, false}) {
      for (const bool east : {true, false}) {
        const NodeId child = store.children(part.node).at(east, south);
        if (child == NodeId::empty) continue;
        pending.emplace_back(Tree{child, part.level - 1},
                             Point{east ? at.x + half : at.x, south ? at.y + half : at.y});
      }
    }
  }
}

void for_each_band(const Store& store, Tree tree, const Point& origin,
                   const std::function<void(std::int64_t, std::span<const BandLeaf>)>& visit) {
  std::vector<BandLeaf> leaves;
  scan_tree(store, tree.node, tree.level, origin, [&](std::int64_t y, const auto& strip) {
    leaves.clear();
    for (const auto& [x, node] : strip) {
      leaves.push_back({static_cast<std::int64_t>(x), &store.cells(node)});
    }
    visit(y, leaves);
  });
}

void for_each_state_run(const Store& store, const StateTree& tree, const Point& origin,
                        const std::function<void(const Run&, int)>& visit) {
  scan_tree(store, tree.nodes, tree.level, origin, [&](std::int64_t top, const auto& strip) {
    for (unsigned y = 0; y < leaf_side; ++y) {
      Run run{top + y, 0, 0};
      int run_state = 0;
      for (const auto& [left, leaves] : strip) {
        std::array<std::uint32_t, max_planes> rows{};
        std::uint32_t any = 0;
        for (std::size_t bit = 0; bit < max_planes; ++bit) {
          any |= rows[bit] = store.cells(leaves[bit]).rows[y];
        }
        for (; any != 0; any &= any - 1) {
          const int column = std::countr_zero(any);
          const int state = state_in_rows(rows, column);
          const std::int64_t x = static_cast<std::int64_t>(left) + column;
          if (state != run_state || x != run.x + run.length) {
            if (run_state != 0) visit(run, run_state);
            run = {run.y, x, 0};
            run_state = state;
          }
          ++run.length;
        }
      }
      if (run_state != 0) visit(run, run_state);
    }
  });
}

}  // namespace hashlife
