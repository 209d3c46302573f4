// Cells of many states, as an ordinary tree for each bit of a state. The terms of tree.hpp apply.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <vector>

#include "engine/quadtree/tree.hpp"

namespace hashlife {

inline constexpr std::size_t max_planes = 8;

/// Trimmed trees, from the lowest bit up. There is at least one, and only the first may be both
/// last and empty. So two are equal exactly when their states are.
using Planes = std::vector<Tree>;

/// Makes any list of trimmed trees into Planes.
[[nodiscard]] Planes without_empty_top(Planes planes);

/// change(plane) for each.
template <class Change>
[[nodiscard]] Planes each_plane(Planes planes, const Change& change) {
  for (Tree& plane : planes) plane = change(plane);
  return without_empty_top(std::move(planes));
}

/// Keeps planes alive, as a Root does a tree.
class PlaneRoots {
 public:
  PlaneRoots(Store& store, const Planes& planes) : store_(store) { hold(planes); }

  [[nodiscard]] Planes planes() const;
  void hold(const Planes& planes);

 private:
  Store& store_;
  std::deque<Root> roots_;
};

/// The cells that are not in state 0.
[[nodiscard]] Tree occupied(Store& store, const Planes& planes);
[[nodiscard]] std::optional<Rect> bounding_box(const Store& store, const Planes& planes);
/// The cells of one state, from 1 up.
[[nodiscard]] Tree in_state(Store& store, const Planes& planes, int state);
[[nodiscard]] Planes with_state(Tree cells, int state);
/// `below`, but with the states of `above` at the cells of `where`.
[[nodiscard]] Planes overlay(Store& store, Planes below, const Planes& above, Tree where);

/// One square of every plane.
using PlaneNodes = std::array<NodeId, max_planes>;

[[nodiscard]] std::array<PlaneNodes, 4> children(const Store& store, const PlaneNodes& branches);

/// The planes at one level, to be walked together.
struct StateTree {
  PlaneNodes nodes{};
  Level level = min_tree_level;
};

[[nodiscard]] StateTree aligned(Store& store, const Planes& planes, Level least = min_tree_level);

/// A byte for each cell of a leaf, row by row.
using LeafStates = std::array<std::array<std::uint8_t, leaf_side>, leaf_side>;

[[nodiscard]] LeafStates states_of(const Store& store, const PlaneNodes& leaves);

/// The count of cells in each state, up to the highest that any has. That of state 0 is 0.
[[nodiscard]] std::vector<Integer> state_counts(const Store& store, const StateTree& tree);

/// One tree of the same shape, with node_for(leaves) where the planes have leaves. Not trimmed.
[[nodiscard]] Tree join_planes(Store& store, const StateTree& tree,
                               const std::function<NodeId(const PlaneNodes&)>& node_for);

/// The reverse, where leaf_for(node, bit) gives a plane's cells in such a node.
[[nodiscard]] Planes split_planes(Store& store, Tree joined, std::size_t count,
                                  const std::function<Leaf(NodeId, std::size_t)>& leaf_for);

// A *stack* is the leaves of `count` planes as one node: a branch of four, or a branch of two of
// those.

/// `nodes` is a Store or an Interner.
template <class Nodes>
[[nodiscard]] NodeId stack_of(Nodes& nodes, const PlaneNodes& leaves, std::size_t count) {
  const auto [low, high] = std::bit_cast<std::array<Quad, 2>>(leaves);
  if (count <= 4) return nodes.join(low);
  return nodes.join({nodes.join(low), nodes.join(high), NodeId::empty, NodeId::empty});
}

[[nodiscard]] inline PlaneNodes unstack(const Store& store, NodeId stack, std::size_t count) {
  const Quad top = store.children(stack);
  if (count <= 4) return {top.nw, top.ne, top.sw, top.se};
  return std::bit_cast<PlaneNodes>(std::array{store.children(top.nw), store.children(top.ne)});
}

}  // namespace hashlife
