// The one memoised walk that makes a tree out of others.
#pragma once

#include <array>
#include <concepts>
#include <optional>

#include "base/deep_stack.hpp"
#include "base/hash_map.hpp"
#include "engine/quadtree/store.hpp"

namespace hashlife {

/// Says how to make each node of a new tree. A Key holds the nodes that it is made from, and must
/// decide the result together with the level that those nodes imply.
template <class R>
concept Recipe = requires(R recipe, typename R::Key key, Level level) {
  /// The node, if it takes no work. It may also simplify the key, so that more keys coincide.
  { recipe.shortcut(key, level) } -> std::same_as<std::optional<NodeId>>;
  { recipe.leaf(key) } -> std::same_as<Leaf>;
  /// North-west, north-east, south-west, south-east.
  { recipe.children(key, level) } -> std::same_as<std::array<typename R::Key, 4>>;
};

namespace detail {

template <Recipe R>
class Rebuilder {
 public:
  Rebuilder(Store& store, const R& recipe) : store_(store), recipe_(recipe) {}

  NodeId make(typename R::Key key, Level level) {
    if (const std::optional<NodeId> node = recipe_.shortcut(key, level)) return *node;
    if (const auto found = made_.find(key); found != made_.end()) return found->second;
    const NodeId node = level == leaf_level ? make_leaf(key) : make_branch(key, level);
    made_.try_emplace(key, node);
    return node;
  }

 private:
  // Not inlined, which keeps a leaf out of every frame of the recursion.
  [[gnu::noinline]] NodeId make_leaf(const typename R::Key& key) {
    return store_.leaf(recipe_.leaf(key));
  }

  NodeId make_branch(const typename R::Key& key, Level level) {
    const auto [nw, ne, sw, se] = recipe_.children(key, level);
    return store_.join(
        {make(nw, level - 1), make(ne, level - 1), make(sw, level - 1), make(se, level - 1)});
  }

  Store& store_;
  const R& recipe_;
  HashMap<typename R::Key, NodeId> made_;
};

}  // namespace detail

/// The node of `store` that the recipe makes for `key`, in time that goes with the distinct keys
/// below it. Works at any depth, and may throw MemoryError.
template <Recipe R>
[[nodiscard]] NodeId rebuild(Store& store, const R& recipe, const typename R::Key& key,
                             Level level) {
  return with_stack_for(level,
                        [&] { return detail::Rebuilder<R>(store, recipe).make(key, level); });
}

/// The shortcut of a recipe that leaves empty space empty.
[[nodiscard]] inline std::optional<NodeId> if_empty(NodeId node) {
  return node == NodeId::empty ? std::optional(node) : std::nullopt;
}

}  // namespace hashlife
