#pragma once

#include <array>

#include "engine/kernels/kernel.hpp"
#include "engine/quadtree/interner.hpp"

namespace hashlife {

/// Merges a small square's layers, and parts its result into layers again. Each thread has its own.
/// Both functions throw TableFull. The rule must not strobe.
///
/// Any parting would be exact. A good one puts whole backward ships in the second layer, so that
/// they can pass the rest; and it must treat alike the two halves of a ship that lies across two
/// results. So a ship is recognised where it was before the step, with room round it.
class LayerSplitter {
 public:
  /// Of the squares. Parting costs in proportion to area, and stepping to volume, so in smaller
  /// squares it would weigh more; in larger ones, more of the ships would cross merged.
  static constexpr Level level = 9;

  /// Both must outlive it.
  LayerSplitter(const Kernel& kernel, Interner& interner)
      : kernel_(kernel), interner_(interner), store_(interner.store()) {}

  [[nodiscard]] NodeId merge(const Layered& square) { return merge(square, level); }

  /// `result` is that of a full step of `square`.
  [[nodiscard]] Layered part(NodeId square, NodeId result);

 private:
  static constexpr int side = 1 << level;
  static constexpr std::size_t leaves_across = side / leaf_side;

  [[nodiscard]] NodeId merge(const Layered& square, Level at);
  void list_leaves(NodeId node, Level at, int x, int y);
  [[nodiscard]] Leaf cells_before(int x, int y) const;
  [[nodiscard]] Layered part(NodeId result, Level at, int x, int y);
  [[nodiscard]] Layered part_leaf(NodeId result, int x, int y);

  const Kernel& kernel_;
  Interner& interner_;
  const Store& store_;
  std::array<NodeId, leaves_across * leaves_across> before_{};  // The square's leaves, by rows.
};

}  // namespace hashlife
