#include <algorithm>

#include "base/deep_stack.hpp"
#include "base/hash_map.hpp"
#include "base/numbers.hpp"
#include "quadtree/tree.hpp"

namespace hashlife {
namespace {

class Combiner {
 public:
  Combiner(Store& store, SetOperation operation) : store_(store), operation_(operation) {}

  NodeId combine(NodeId a, NodeId b) {
    if (a == b) return apply(1, 1) != 0 ? a : NodeId::empty;
    if (b == NodeId::empty) return apply(1, 0) != 0 ? a : NodeId::empty;
    if (a == NodeId::empty) return apply(0, 1) != 0 ? b : NodeId::empty;
    if (const auto found = done_.find({a, b}); found != done_.end()) return found->second;
    const NodeId result = is_leaf(a) ? combine_leaves(a, b) : combine_branches(a, b);
    done_.try_emplace(std::pair{a, b}, result);
    return result;
  }

 private:
  [[nodiscard]] std::uint32_t apply(std::uint32_t a, std::uint32_t b) const {
    switch (operation_) {
      case SetOperation::unite: return a | b;
      case SetOperation::intersect: return a & b;
      case SetOperation::subtract: return a & ~b;
      case SetOperation::exclusive_or: break;
    }
    return a ^ b;
  }

  [[gnu::noinline]] NodeId combine_leaves(NodeId a, NodeId b) {
    Leaf result;
    std::ranges::transform(store_.cells(a).rows, store_.cells(b).rows, result.rows.begin(),
                           [&](std::uint32_t x, std::uint32_t y) { return apply(x, y); });
    return store_.leaf(result);
  }

  NodeId combine_branches(NodeId a, NodeId b) {
    const Quad x = store_.children(a);
    const Quad y = store_.children(b);
    return store_.join(
        {combine(x.nw, y.nw), combine(x.ne, y.ne), combine(x.sw, y.sw), combine(x.se, y.se)});
  }

  Store& store_;
  SetOperation operation_;
  HashMap<std::pair<NodeId, NodeId>, NodeId> done_;
};

enum class Axis : std::uint8_t { x, y };
enum class Keep : std::uint8_t { before, from };

/// Clears one side of a line. The line crosses all nodes of a level at the same place, so a node's
/// id decides what is left of it.
class Slicer {
 public:
  Slicer(Store& store, Axis axis, Keep keep, const Integer& line)
      : store_(store), axis_(axis), keep_(keep), line_(line) {}

  NodeId slice(NodeId node, Level level) {
    if (node == NodeId::empty) return node;
    if (const auto found = done_.find(node); found != done_.end()) return found->second;
    const NodeId result = level == leaf_level ? slice_leaf(node) : slice_branch(node, level);
    done_.try_emplace(node, result);
    return result;
  }

 private:
  [[gnu::noinline]] NodeId slice_leaf(NodeId leaf) {
    const auto line = static_cast<unsigned>(narrow(line_ % leaf_side));
    Leaf result = store_.cells(leaf);
    for (unsigned y = 0; y < leaf_side; ++y) {
      const std::uint32_t whole_row = y < line ? ~0U : 0U;
      const std::uint32_t before = axis_ == Axis::x ? (1U << line) - 1 : whole_row;
      result.rows[y] &= keep_ == Keep::before ? before : ~before;
    }
    return store_.leaf(result);
  }

  NodeId slice_branch(NodeId branch, Level level) {
    const Quad children = store_.children(branch);
    const bool line_in_second_half = bit(line_, level - 1);
    const auto part = [&](bool east, bool south) {
      const bool in_second_half = axis_ == Axis::x ? east : south;
      const NodeId child = children.at(east, south);
      if (in_second_half == line_in_second_half) return slice(child, level - 1);
      return in_second_half == (keep_ == Keep::from) ? child : NodeId::empty;
    };
    return store_.join(
        {part(false, false), part(true, false), part(false, true), part(true, true)});
  }

  Store& store_;
  Axis axis_;
  Keep keep_;
  const Integer& line_;
  HashMap<NodeId, NodeId> done_;
};

/// `line` counts from the tree's corner, and may miss the tree.
NodeId slice(Store& store, Tree tree, Axis axis, Keep keep, const Integer& line) {
  if (line <= 0) return keep == Keep::from ? tree.node : NodeId::empty;
  if (bit_length(line) > tree.level) return keep == Keep::before ? tree.node : NodeId::empty;
  return with_stack_for(
      tree.level, [&] { return Slicer(store, axis, keep, line).slice(tree.node, tree.level); });
}

}  // namespace

Tree combine(Store& store, Tree a, Tree b, SetOperation operation) {
  const Level level = std::max(a.level, b.level);
  a = expand(store, a, level);
  b = expand(store, b, level);
  const NodeId node =
      with_stack_for(level, [&] { return Combiner(store, operation).combine(a.node, b.node); });
  return trim(store, {node, level});
}

Tree crop(Store& store, Tree tree, const Rect& area) {
  const Point origin = corner(tree.level);
  tree.node = slice(store, tree, Axis::x, Keep::from, area.x - origin.x);
  tree.node = slice(store, tree, Axis::x, Keep::before, area.x - origin.x + area.width);
  tree.node = slice(store, tree, Axis::y, Keep::from, area.y - origin.y);
  tree.node = slice(store, tree, Axis::y, Keep::before, area.y - origin.y + area.height);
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
