#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>

#include "base/deep_stack.hpp"
#include "base/hash_map.hpp"
#include "base/numbers.hpp"
#include "drawing/layout.hpp"
#include "engine/engine.hpp"
#include "hashlife/drawing.hpp"
#include "hashlife/error.hpp"
#include "quadtree/tree.hpp"

namespace hashlife {
namespace {

/// The shade of a pixel of this level that holds 2^cells_log2 cells.
std::uint8_t shade_of(double cells_log2, Level level) {
  if (level == 0) return 255;
  // The first term is the dimension of what is there: 0 for a point, 1/2 for a line, 1 for an area.
  // The second tells thin areas from dense ones; Life is seldom more than a third alive.
  const double dimension = cells_log2 / (2 * level);
  const double density = std::exp2(cells_log2 - 2 * level);
  return static_cast<std::uint8_t>(
      1 + 254 * (0.6 * dimension + 0.4 * std::min(1.0, std::sqrt(3 * density))));
}

/// Paints a raster from stamps of 32x32 pixels. Equal nodes have equal stamps, so each is made
/// once.
class Painter {
 public:
  Painter(Store& store, Raster& raster) : store_(store), raster_(raster), level_(raster.level) {
    for (std::size_t cells = 1; level_ <= leaf_level && cells <= std::size_t{1} << 2 * level_;
         ++cells) {
      small_shades_[cells] = shade_of(std::log2(cells), level_);
    }
  }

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

 private:
  /// No raster is wider than a node of this many pixels, and twice that fits an int.
  static constexpr int near_log2 = 28;
  static constexpr int stamp_side = leaf_side;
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
    if (added) fill(node, stamp_side, stamps_.emplace_back().data());
    const int left = std::max(x, 0);
    const auto count = static_cast<std::size_t>(std::min(x + stamp_side, raster_.width) - left);
    for (std::ptrdiff_t row = std::max(y, 0); row < std::min(y + stamp_side, raster_.height);
         ++row) {
      std::memcpy(raster_.shades.data() + row * raster_.width + left,
                  stamps_[entry->second].data() + (row - y) * stamp_side + (left - x), count);
    }
  }

  /// Fills a square of a stamp, `size` pixels a side.
  void fill(NodeId node, std::ptrdiff_t size, std::uint8_t* out) {
    if (node == NodeId::empty) return;
    if (size == 1) {
      const auto [entry, added] = shades_.try_emplace(node);
      if (added) entry->second = shade_of(cells_log2(node, level_), level_);
      *out = entry->second;
    } else if (is_leaf(node)) {
      fill_leaf(store_.cells(node), out);
    } else {
      for (std::ptrdiff_t i = 0; const NodeId child : store_.children(node).all()) {
        fill(child, size / 2, out + size / 2 * (i % 2 + i / 2 * stamp_side));
        ++i;
      }
    }
  }

  void fill_leaf(const Leaf& leaf, std::uint8_t* out) const {
    const std::size_t block = std::size_t{1} << level_;
    for (std::size_t top = 0; top < leaf_side; top += block, out += stamp_side) {
      std::array<std::uint16_t, leaf_side> counts{};
      for (const std::uint32_t cells : std::span(leaf.rows).subspan(top, block)) {
        for (std::uint32_t row = cells; row != 0; row &= row - 1) {
          const auto x = static_cast<std::size_t>(std::countr_zero(row) >> level_);
          out[x] = small_shades_[++counts[x]];
        }
      }
    }
  }

  /// Populations soon outgrow a double, but their logarithms do not.
  double cells_log2(NodeId node, Level level) {
    if (level <= max_small_level) {
      return std::log2(static_cast<double>(small_population(store_, node)));
    }
    if (node == NodeId::empty) return -std::numeric_limits<double>::infinity();
    if (const auto found = logarithms_.find(node); found != logarithms_.end()) return found->second;
    std::array<double, 4> parts{};
    std::ranges::transform(store_.children(node).all(), parts.begin(),
                           [&](NodeId child) { return cells_log2(child, level - 1); });
    const double largest = std::ranges::max(parts);
    double sum = 0;
    for (const double part : parts) sum += std::exp2(part - largest);
    return logarithms_[node] = largest + std::log2(sum);
  }

  Store& store_;
  Raster& raster_;
  Level level_;
  std::array<std::uint8_t, leaf_side * leaf_side + 1> small_shades_{};
  std::deque<Stamp> stamps_;
  HashMap<NodeId, std::size_t> stamp_numbers_;
  HashMap<NodeId, std::uint8_t> shades_;
  HashMap<NodeId, double> logarithms_;
};

}  // namespace

Raster rasterise(const Pattern& pattern, const Point& corner, int level, int width, int height) {
  if (level < 0 || level > 2 * max_count_log2) throw InputError("no picture has that scale");
  check_picture_size(width, height);
  Raster raster{pixel_corner(corner, level), level, width, height, {}};
  const Access access(pattern);
  Store& store = access.store();
  store.build([&] {
    raster.shades.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    // The root must be at least two stamps wide for its parts to line up with the pixels.
    const Tree tree = expand(store, access.tree(pattern), level + min_tree_level);
    const Point from = hashlife::corner(tree.level);
    const Integer side = power_of_two(level);
    with_stack_for(tree.level, [&] {
      Painter(store, raster)
          .paint(tree, (raster.corner.x - from.x) / side, (raster.corner.y - from.y) / side);
    });
  });
  return raster;
}

Raster rasterise_to_fit(const Pattern& pattern, const Rect& area, int max_width, int max_height) {
  return Layout(area, {area, 0, max_width, max_height}).rasterise(pattern, area);
}

}  // namespace hashlife
