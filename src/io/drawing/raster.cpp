#include <algorithm>
#include <cmath>

#include "engine/pattern/engine.hpp"
#include "hashlife/error.hpp"
#include "io/drawing/layout.hpp"
#include "io/drawing/painter.hpp"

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

class ShadeFiller {
 public:
  ShadeFiller(Store& store, Level level) : store_(store), level_(level) {
    for (std::size_t cells = 1; level_ <= leaf_level && cells <= std::size_t{1} << 2 * level_;
         ++cells) {
      small_shades_[cells] = shade_of(std::log2(cells), level_);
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

 private:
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
  Level level_;
  std::array<std::uint8_t, leaf_side * leaf_side + 1> small_shades_{};
  HashMap<NodeId, std::uint8_t> shades_;
  HashMap<NodeId, double> logarithms_;
};

}  // namespace

Raster unpainted_raster(const Point& corner, int level, int width, int height) {
  if (level < 0 || level > 2 * max_count_log2) throw InputError("no picture has that scale");
  check_picture_size(width, height);
  return {pixel_corner(corner, level), level, width, height, {}};
}

Raster rasterise(const Pattern& pattern, const Point& corner, int level, int width, int height) {
  Raster raster = unpainted_raster(corner, level, width, height);
  const Access access(pattern);
  Store& store = access.store();
  store.build([&] {
    const Tree tree = expand(store, access.tree(pattern), level + min_tree_level);
    Painter(store, raster, ShadeFiller(store, level)).paint(tree);
  });
  return raster;
}

Raster rasterise_to_fit(const Pattern& pattern, const Rect& area, int max_width, int max_height) {
  return Layout(area, {area, 0, max_width, max_height}).rasterise(pattern, area);
}

}  // namespace hashlife
