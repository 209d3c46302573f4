#pragma once

#include <algorithm>
#include <cstring>
#include <deque>

#include "base/deep_stack.hpp"
#include "base/hash_map.hpp"
#include "base/numbers.hpp"
#include "engine/quadtree/tree.hpp"
#include "hashlife/drawing.hpp"

namespace hashlife {

inline constexpr int stamp_side = leaf_side;

/// With no pixels yet. Throws as rasterise() does.
[[nodiscard]] Raster unpainted_raster(const Point& corner, int level, int width, int height);

/// Paints a raster from stamps of 32x32 pixels. Equal nodes have equal stamps, so each is made
/// once, by filler.fill(node, side in pixels, first pixel).
template <class Filler>
class Painter {
 public:
  Painter(const Store& store, Raster& raster, Filler filler)
      : store_(store), raster_(raster), level_(raster.level), filler_(std::move(filler)) {}

  /// The tree must be at least two stamps wide, for its parts to line up with the pixels.
  void paint(Tree tree) {
    raster_.shades.resize(static_cast<std::size_t>(std::int64_t{raster_.width} * raster_.height));
    const Point from = corner(tree.level);
    const Integer side = power_of_two(level_);
    with_stack_for(tree.level, [&] {
      paint(tree, (raster_.corner.x - from.x) / side, (raster_.corner.y - from.y) / side);
    });
  }

 private:
  /// The raster starts (x, y) pixels from the tree's corner.
  void paint(Tree tree, Integer x, Integer y) {
    int size_log2 = tree.level - level_;
    const Integer size = power_of_two(size_log2);
    if (x <= -raster_.width || y <= -raster_.height || x >= size || y >= size) return;
    if (size_log2 <= near_log2) {
      paint_near(tree.node, 1 << size_log2, -x.convert_to<int>(), -y.convert_to<int>());
      return;
    }
    // Two by two nodes cover the raster, which starts in the first. The bits of its place lead
    // down.
    std::array<NodeId, 4> window{};
    window[(x < 0 ? 1U : 0U) + (y < 0 ? 2U : 0U)] = tree.node;
    if (x < 0) x += size;
    if (y < 0) y += size;
    for (; size_log2 > near_log2; --size_log2) {
      const std::array<NodeId, 4> parents = window;
      for (unsigned i = 0; i < 4; ++i) {
        const unsigned column = i % 2 + (bit(x, size_log2 - 1) ? 1 : 0);
        const unsigned row = i / 2 + (bit(y, size_log2 - 1) ? 1 : 0);
        window[i] =
            store_.children(parents[column / 2 + row / 2 * 2]).at(column % 2 != 0, row % 2 != 0);
      }
    }
    constexpr int side = 1 << near_log2;
    const int left = -Integer(x % side).convert_to<int>();
    const int top = -Integer(y % side).convert_to<int>();
    for (int i = 0; const NodeId node : window) {
      paint_near(node, side, left + i % 2 * side, top + i / 2 * side);
      ++i;
    }
  }

  /// No raster is wider than a node of this many pixels, and twice that fits an int.
  static constexpr int near_log2 = 28;
  using Stamp = std::array<std::uint8_t, std::size_t{stamp_side} * stamp_side>;

  void paint_near(NodeId node, int size, int x, int y) {
    if (node == NodeId::empty || x >= raster_.width || y >= raster_.height || x + size <= 0 ||
        y + size <= 0) {
      return;
    }
    if (size > stamp_side) {
      const std::array<NodeId, 4> children = store_.children(node).all();
      for (int i = 0; i < 4; ++i) {
        paint_near(children[static_cast<std::size_t>(i)], size / 2, x + size / 2 * (i % 2),
                   y + size / 2 * (i / 2));
      }
      return;
    }
    const auto [entry, added] = stamp_numbers_.try_emplace(node, stamps_.size());
    if (added) filler_.fill(node, stamp_side, stamps_.emplace_back().data());
    const int left = std::max(x, 0);
    const auto count = static_cast<std::size_t>(std::min(x + stamp_side, raster_.width) - left);
    for (std::ptrdiff_t row = std::max(y, 0); row < std::min(y + stamp_side, raster_.height);
         ++row) {
      std::memcpy(raster_.shades.data() + row * raster_.width + left,
                  stamps_[entry->second].data() + (row - y) * stamp_side + (left - x), count);
    }
  }

  const Store& store_;
  Raster& raster_;
  Level level_;
  Filler filler_;
  std::deque<Stamp> stamps_;
  HashMap<NodeId, std::size_t> stamp_numbers_;
};

}  // namespace hashlife
