// Whole-tree operations. Each takes time in proportion to distinct nodes, works at any depth, and
// needs the store to itself. Those that return a Tree return a trimmed one, unless they say
// otherwise, and may throw MemoryError: call them within Store::build().
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "engine/quadtree/store.hpp"
#include "hashlife/geometry.hpp"

namespace hashlife {

// Placement: tree.cpp

/// The top-left cell of a tree of this level: (-h, 1 - h), where h is half the side. The odd row
/// is the macrocell format's, so such files load and save without a shift.
[[nodiscard]] Point corner(Level level);

/// The same cells in a tree of at least this level. Not trimmed.
[[nodiscard]] Tree expand(Store& store, Tree tree, Level level);

/// The same cells in the smallest tree. Trimmed trees are equal exactly when their cells are.
[[nodiscard]] Tree trim(Store& store, Tree tree);

/// The cells of a tree in another store.
[[nodiscard]] Tree copy(Store& to, const Store& from, Tree tree);

/// The middle of four branches.
[[nodiscard]] inline Quad middle(const Store& store, const Quad& branches) {
  return {store.children(branches.nw).se, store.children(branches.ne).sw,
          store.children(branches.sw).ne, store.children(branches.se).nw};
}

/// The 32x32 cells from (x, y) within four leaves; both are from 0 to 32.
[[nodiscard]] Leaf window(const Store& store, const Quad& leaves, int x, int y);

// Measurement: measure.cpp

[[nodiscard]] Integer population(Store& store, Tree tree);
/// For a node of at most max_small_level, whose population fits 64 bits. Cached in the store.
[[nodiscard]] std::uint64_t small_population(Store& store, NodeId node);
inline constexpr Level max_small_level = 31;
/// The distinct nodes, empty ones aside.
[[nodiscard]] std::size_t node_count(const Store& store, Tree tree);
[[nodiscard]] std::optional<Rect> bounding_box(const Store& store, Tree tree);
[[nodiscard]] bool alive(const Store& store, Tree tree, const Point& cell);

// Rigid motions: transform.cpp

[[nodiscard]] Tree shift(Store& store, Tree tree, const Integer& dx, const Integer& dy);
[[nodiscard]] Tree transform(Store& store, Tree tree, Symmetry symmetry);

// Set operations: combine.cpp

enum class SetOperation : std::uint8_t { unite, intersect, subtract, exclusive_or };

[[nodiscard]] Tree combine(Store& store, Tree a, Tree b, SetOperation operation);
[[nodiscard]] Tree crop(Store& store, Tree tree, const Rect& area);
[[nodiscard]] Tree filled(Store& store, const Rect& area);

}  // namespace hashlife
