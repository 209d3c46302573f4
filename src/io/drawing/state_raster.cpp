#include "engine/pattern/engine.hpp"
#include "io/drawing/painter.hpp"

namespace hashlife {
namespace {

/// Fills stamps from a tree that has a stack of all planes for each leaf.
class StateFiller {
 public:
  StateFiller(const Store& store, Level level, bool marks) : store_(store), level_(level) {
    for (int state = 1; std::cmp_less(state, ranks_.size()); ++state) {
      ranks_[static_cast<std::size_t>(state)] = marks && state % 2 == 0 ? state : 512 - state;
    }
  }

  void fill(NodeId node, std::ptrdiff_t size, std::uint8_t* out) {
    if (node == NodeId::empty) return;
    if (size == 1) {
      *out = foremost(node, level_);
    } else if (level_ < leaf_level && size == leaf_side >> level_) {
      fill_leaf(node, level_, out);
    } else {
      for (std::ptrdiff_t i = 0; const NodeId child : store_.children(node).all()) {
        fill(child, size / 2, out + size / 2 * (i % 2 + i / 2 * stamp_side));
        ++i;
      }
    }
  }

 private:
  void show(std::uint8_t state, std::uint8_t& pixel) const {
    if (ranks_[state] > ranks_[pixel]) pixel = state;
  }

  [[gnu::noinline]] void fill_leaf(NodeId stack, Level level, std::uint8_t* out) const {
    const LeafStates states = states_of(store_, unstack(store_, stack, max_planes));
    for (std::size_t y = 0; y < leaf_side; ++y) {
      for (std::size_t x = 0; x < leaf_side; ++x) {
        if (states[y][x] != 0) show(states[y][x], out[(y >> level) * stamp_side + (x >> level)]);
      }
    }
  }

  std::uint8_t foremost(NodeId node, Level level) {
    if (node == NodeId::empty) return 0;
    if (const auto found = known_.find(node); found != known_.end()) return found->second;
    std::uint8_t pixel = 0;
    if (level == leaf_level) {
      fill_leaf(node, leaf_level, &pixel);
    } else {
      for (const NodeId child : store_.children(node).all()) {
        show(foremost(child, level - 1), pixel);
      }
    }
    return known_[node] = pixel;
  }

  const Store& store_;
  Level level_;
  std::array<int, 1U << max_planes> ranks_{};
  HashMap<NodeId, std::uint8_t> known_;
};

}  // namespace

Raster rasterise_states(const Pattern& pattern, const Point& corner, int level, int width,
                        int height) {
  Raster raster = unpainted_raster(corner, level, width, height);
  const Rect area{raster.corner.x, raster.corner.y, Integer(width) << level,
                  Integer(height) << level};
  const Access access(pattern);
  Store& store = access.store();
  store.build([&] {
    const Planes shown =
        each_plane(access.planes(pattern), [&](Tree plane) { return crop(store, plane, area); });
    const Tree tree =
        join_planes(store, aligned(store, shown, level + min_tree_level),
                    [&](const PlaneNodes& leaves) { return stack_of(store, leaves, max_planes); });
    Painter(store, raster, StateFiller(store, level, pattern.rule().has_marks())).paint(tree);
  });
  return raster;
}

}  // namespace hashlife
