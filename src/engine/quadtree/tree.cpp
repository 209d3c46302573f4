#include "engine/quadtree/tree.hpp"

#include "base/numbers.hpp"
#include "engine/quadtree/rebuild.hpp"

namespace hashlife {
namespace {

constexpr NodeId no_cells = NodeId::empty;

struct Copy {
  using Key = NodeId;

  [[nodiscard]] static std::optional<NodeId> shortcut(Key node, Level /*level*/) {
    return if_empty(node);
  }
  [[nodiscard]] Leaf leaf(Key node) const { return from.cells(node); }
  [[nodiscard]] std::array<Key, 4> children(Key node, Level /*level*/) const {
    return from.children(node).all();
  }

  const Store& from;
};

}  // namespace

Point corner(Level level) {
  const Integer half = power_of_two(level - 1);
  return {-half, 1 - half};
}

Tree expand(Store& store, Tree tree, Level level) {
  if (tree.level >= level) return tree;
  Quad parts = store.children(tree.node);
  for (; tree.level < level; ++tree.level) {
    parts = {store.join({no_cells, no_cells, no_cells, parts.nw}),
             store.join({no_cells, no_cells, parts.ne, no_cells}),
             store.join({no_cells, parts.sw, no_cells, no_cells}),
             store.join({parts.se, no_cells, no_cells, no_cells})};
  }
  return {store.join(parts), level};
}

Tree trim(Store& store, Tree tree) {
  if (tree.empty()) return {};
  Quad parts = store.children(tree.node);
  Level level = tree.level;
  for (; level > min_tree_level; --level) {
    const Quad inner = middle(store, parts);
    const bool rim_is_empty =
        store.children(parts.nw) == Quad{no_cells, no_cells, no_cells, inner.nw} &&
        store.children(parts.ne) == Quad{no_cells, no_cells, inner.ne, no_cells} &&
        store.children(parts.sw) == Quad{no_cells, inner.sw, no_cells, no_cells} &&
        store.children(parts.se) == Quad{inner.se, no_cells, no_cells, no_cells};
    if (!rim_is_empty) break;
    parts = inner;
  }
  return level == tree.level ? tree : Tree{store.join(parts), level};
}

Tree copy(Store& to, const Store& from, Tree tree) {
  return {rebuild(to, Copy{from}, tree.node, tree.level), tree.level};
}

Leaf window(const Store& store, const Quad& leaves, int x, int y) {
  Leaf result;
  const auto copy_rows = [&](NodeId west, NodeId east, int from, int to, int count) {
    const std::uint32_t* const left = store.cells(west).rows.data() + from;
    const std::uint32_t* const right = store.cells(east).rows.data() + from;
    std::uint32_t* const out = result.rows.data() + to;
    for (int i = 0; i < count; ++i) {
      out[i] = static_cast<std::uint32_t>((left[i] | std::uint64_t{right[i]} << leaf_side) >> x);
    }
  };
  copy_rows(leaves.nw, leaves.ne, y, 0, leaf_side - y);
  copy_rows(leaves.sw, leaves.se, 0, leaf_side - y, y);
  return result;
}

}  // namespace hashlife
