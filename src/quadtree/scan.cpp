#include "quadtree/scan.hpp"

#include <vector>

#include "base/deep_stack.hpp"
#include "base/numbers.hpp"
#include "quadtree/tree.hpp"

namespace hashlife {
namespace {

/// Positions wrap modulo 2^64 on the way down a large tree, and come right at the leaves.
using Wrapping = std::uint64_t;

Wrapping wrap(const Integer& value) {
  return floor_mod(value, power_of_two(64)).convert_to<Wrapping>();
}

struct StripNode {
  Wrapping x;
  NodeId node;
};

using BandVisitor = std::function<void(std::int64_t, std::span<const BandLeaf>)>;

void scan_strip(const Store& store, std::span<const StripNode> strip, Level level, Wrapping y,
                const BandVisitor& visit) {
  if (strip.empty()) return;
  if (level == leaf_level) {
    StopScope::check();
    std::vector<BandLeaf> leaves;
    leaves.reserve(strip.size());
    for (const auto& [x, node] : strip) {
      leaves.push_back({static_cast<std::int64_t>(x), &store.cells(node)});
    }
    visit(static_cast<std::int64_t>(y), leaves);
    return;
  }
  const Wrapping half = level <= 64 ? Wrapping{1} << (level - 1) : 0;
  std::vector<StripNode> halved;
  for (const bool south : {false, true}) {
    halved.clear();
    for (const auto& [x, node] : strip) {
      for (const bool east : {false, true}) {
        const NodeId child = store.children(node).at(east, south);
        if (child != NodeId::empty) halved.push_back({east ? x + half : x, child});
      }
    }
    scan_strip(store, halved, level - 1, south ? y + half : y, visit);
  }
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

void for_each_band(const Store& store, Tree tree, const Point& origin, const BandVisitor& visit) {
  if (tree.empty()) return;
  const Point start = corner(tree.level);
  const StripNode root{wrap(start.x - origin.x), tree.node};
  with_stack_for(tree.level, [&] {
    scan_strip(store, {&root, 1}, tree.level, wrap(start.y - origin.y), visit);
  });
}

}  // namespace hashlife
