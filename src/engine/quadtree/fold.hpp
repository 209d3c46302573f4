// The memoised walk that sums a tree up in one word.
#pragma once

#include <array>
#include <cstdint>

#include "base/deep_stack.hpp"
#include "base/hash_map.hpp"
#include "engine/quadtree/store.hpp"

namespace hashlife {
namespace detail {

template <class OfLeaf, class OfBranch>
struct Folder {
  std::uint64_t value(NodeId node, Level level) {
    if (node == NodeId::empty) return 0;
    if (const auto found = known.find(node); found != known.end()) return found->second;
    std::uint64_t result = 0;
    if (level == leaf_level) {
      result = of_leaf(store.cells(node));
    } else {
      const auto [nw, ne, sw, se] = store.children(node);
      result = of_branch(std::array{value(nw, level - 1), value(ne, level - 1),
                                    value(sw, level - 1), value(se, level - 1)},
                         level);
    }
    known.try_emplace(node, result);
    return result;
  }

  const Store& store;
  HashMap<NodeId, std::uint64_t>& known;
  const OfLeaf& of_leaf;
  const OfBranch& of_branch;
};

}  // namespace detail

/// The value of a tree's root, where empty space is 0, a leaf is of_leaf(its cells), and a branch
/// is of_branch(its four children's values, its level). Each node that is not yet `known` is
/// visited once, and added. Works at any depth.
template <class OfLeaf, class OfBranch>
std::uint64_t fold(const Store& store, Tree tree, HashMap<NodeId, std::uint64_t>& known,
                   const OfLeaf& of_leaf, const OfBranch& of_branch) {
  return with_stack_for(tree.level, [&] {
    return detail::Folder<OfLeaf, OfBranch>{store, known, of_leaf, of_branch}.value(tree.node,
                                                                                    tree.level);
  });
}

}  // namespace hashlife
