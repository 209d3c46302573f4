#include "engine/quadtree/planes.hpp"

#include <algorithm>

#include "engine/geometry/rect.hpp"
#include "engine/quadtree/rebuild.hpp"

namespace hashlife {
namespace {

struct JoinedPlanes {
  using Key = PlaneNodes;

  [[nodiscard]] std::optional<NodeId> shortcut(const Key& nodes, Level level) const {
    if (nodes == Key{}) return NodeId::empty;
    return level == leaf_level ? std::optional(node_for(nodes)) : std::nullopt;
  }
  [[nodiscard]] static Leaf leaf(const Key& /*nodes*/) { return {}; }  // The shortcut comes first.
  [[nodiscard]] std::array<Key, 4> children(const Key& nodes, Level /*level*/) const {
    return hashlife::children(store, nodes);
  }

  const Store& store;
  const std::function<NodeId(const PlaneNodes&)>& node_for;
};

struct OnePlane {
  using Key = NodeId;

  [[nodiscard]] static std::optional<NodeId> shortcut(Key node, Level /*level*/) {
    return if_empty(node);
  }
  [[nodiscard]] Leaf leaf(Key node) const { return leaf_for(node, bit); }
  [[nodiscard]] std::array<Key, 4> children(Key node, Level /*level*/) const {
    return store.children(node).all();
  }

  const Store& store;
  const std::function<Leaf(NodeId, std::size_t)>& leaf_for;
  std::size_t bit;
};

}  // namespace

Planes without_empty_top(Planes planes) {
  while (!planes.empty() && planes.back().empty()) planes.pop_back();
  if (planes.empty()) planes.emplace_back();
  return planes;
}

Planes PlaneRoots::planes() const {
  Planes planes;
  for (const Root& root : roots_) planes.push_back(root.tree());
  return planes;
}

void PlaneRoots::hold(const Planes& planes) {
  while (roots_.size() > planes.size()) roots_.pop_back();
  while (roots_.size() < planes.size()) roots_.emplace_back(store_, Tree{});
  for (std::size_t bit = 0; bit < planes.size(); ++bit) roots_[bit].hold(planes[bit]);
}

Tree occupied(Store& store, const Planes& planes) {
  Tree all = planes.front();
  for (const Tree plane : std::span(planes).subspan(1)) {
    all = combine(store, all, plane, SetOperation::unite);
  }
  return all;
}

std::optional<Rect> bounding_box(const Store& store, const Planes& planes) {
  std::optional<Rect> all;
  for (const Tree plane : planes) {
    const std::optional<Rect> box = bounding_box(store, plane);
    if (box) all = joined(all.value_or(*box), *box);
  }
  return all;
}

Tree in_state(Store& store, const Planes& planes, int state) {
  const auto bits = static_cast<unsigned>(state);
  if (bits >> planes.size() != 0) return {};
  Tree cells = planes[static_cast<std::size_t>(std::countr_zero(bits))];
  for (std::size_t bit = 0; bit < planes.size(); ++bit) {
    cells = combine(store, cells, planes[bit],
                    (bits >> bit & 1) != 0 ? SetOperation::intersect : SetOperation::subtract);
  }
  return cells;
}

Planes with_state(Tree cells, int state) {
  Planes planes;
  for (; state != 0; state /= 2) planes.push_back(state % 2 != 0 ? cells : Tree{});
  return without_empty_top(std::move(planes));
}

Planes overlay(Store& store, Planes below, const Planes& above, Tree where) {
  below.resize(std::max(below.size(), above.size()));
  for (std::size_t bit = 0; bit < below.size(); ++bit) {
    below[bit] = combine(store, below[bit], where, SetOperation::subtract);
    if (bit >= above.size()) continue;
    const Tree added = combine(store, above[bit], where, SetOperation::intersect);
    below[bit] = combine(store, below[bit], added, SetOperation::unite);
  }
  return without_empty_top(std::move(below));
}

std::array<PlaneNodes, 4> children(const Store& store, const PlaneNodes& branches) {
  std::array<PlaneNodes, 4> parts{};
  for (std::size_t bit = 0; bit < max_planes; ++bit) {
    const std::array<NodeId, 4> nodes = store.children(branches[bit]).all();
    for (std::size_t i = 0; i < 4; ++i) parts[i][bit] = nodes[i];
  }
  return parts;
}

StateTree aligned(Store& store, const Planes& planes, Level least) {
  StateTree tree{{}, std::max(least, std::ranges::max(planes, {}, &Tree::level).level)};
  std::ranges::transform(planes, tree.nodes.begin(),
                         [&](Tree plane) { return expand(store, plane, tree.level).node; });
  return tree;
}

LeafStates states_of(const Store& store, const PlaneNodes& leaves) {
  LeafStates states{};
  for (std::size_t bit = 0; bit < max_planes; ++bit) {
    if (leaves[bit] == NodeId::empty) continue;
    for (std::size_t y = 0; y < leaf_side; ++y) {
      for (std::uint32_t row = store.cells(leaves[bit]).rows[y]; row != 0; row &= row - 1) {
        states[y][static_cast<std::size_t>(std::countr_zero(row))] |=
            static_cast<std::uint8_t>(1U << bit);
      }
    }
  }
  return states;
}

std::vector<Integer> state_counts(const Store& store, const StateTree& tree) {
  // Counting how often each square occurs, from the top down, keeps big numbers for two levels
  // only.
  HashMap<PlaneNodes, Integer> occurrences;
  occurrences[tree.nodes] = 1;
  for (Level level = tree.level; level > leaf_level; --level) {
    HashMap<PlaneNodes, Integer> below;
    for (const auto& [nodes, count] : occurrences) {
      for (const PlaneNodes& child : children(store, nodes)) {
        if (child != PlaneNodes{}) below[child] += count;
      }
    }
    occurrences = std::move(below);
  }
  std::vector<Integer> counts(1);
  for (const auto& [leaves, count] : occurrences) {
    std::array<int, 1U << max_planes> cells{};
    for (const auto& row : states_of(store, leaves)) {
      for (const std::uint8_t state : row) {
        if (state != 0) ++cells[state];
      }
    }
    for (std::size_t state = 1; state < cells.size(); ++state) {
      if (cells[state] == 0) continue;
      counts.resize(std::max(counts.size(), state + 1));
      counts[state] += count * cells[state];
    }
  }
  return counts;
}

Tree join_planes(Store& store, const StateTree& tree,
                 const std::function<NodeId(const PlaneNodes&)>& node_for) {
  return {rebuild(store, JoinedPlanes{store, node_for}, tree.nodes, tree.level), tree.level};
}

Planes split_planes(Store& store, Tree joined, std::size_t count,
                    const std::function<Leaf(NodeId, std::size_t)>& leaf_for) {
  Planes planes;
  for (std::size_t bit = 0; bit < count; ++bit) {
    const NodeId plane = rebuild(store, OnePlane{store, leaf_for, bit}, joined.node, joined.level);
    planes.push_back(trim(store, {plane, joined.level}));
  }
  return without_empty_top(std::move(planes));
}

}  // namespace hashlife
