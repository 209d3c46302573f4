#include "engine/layers/passing_test.hpp"

#include <atomic>
#include <bit>

#include "engine/layers/velocity_probe.hpp"

namespace hashlife {
namespace {

/// Lanes of larger squares would not fit their 32 bits.
constexpr Level max_lane_level = 29;

/// A square of half the side, this many quarters of the side from the corner.
struct Part {
  Quad square;
  int x;
  int y;
};

/// The corners come first: what is known of them has more often been asked already.
std::array<Part, 9> nine_parts(const Store& store, const Quad& square) {
  const Quad nw = store.children(square.nw);
  const Quad ne = store.children(square.ne);
  const Quad sw = store.children(square.sw);
  const Quad se = store.children(square.se);
  return {{{nw, 0, 0},
           {ne, 2, 0},
           {sw, 0, 2},
           {se, 2, 2},
           {{nw.ne, ne.nw, nw.se, ne.sw}, 1, 0},
           {{nw.sw, nw.se, sw.nw, sw.ne}, 0, 1},
           {{nw.se, ne.sw, sw.ne, se.nw}, 1, 1},
           {{ne.sw, ne.se, se.nw, se.ne}, 2, 1},
           {{sw.ne, se.nw, sw.se, se.sw}, 1, 2}}};
}

}  // namespace

bool PassingTest::pass_freely(const Layered& square, Level level) {
  const Quad first = store_.children(square.first);
  const Quad second = store_.children(square.second);
  const bool both = !first.empty() && !second.empty();
  if (both && level > max_lane_level) return false;
  Velocities axes = (velocities(second, level) & any_backward) >> axis_count;
  if (axes == 0) return false;
  if (const Velocities ways = velocities(first, level); (ways & at_rest) == 0) axes &= ways;
  if (axes == 0 || !both) return axes != 0;
  const auto axis = static_cast<Axis>(std::countr_zero(axes));
  return !lanes(first, level, axis).is_near(lanes(second, level, axis), 2 * lane_reach(axis));
}

Velocities PassingTest::velocities(const Quad& square, Level level) {
  if (square.empty()) return any_velocity;
  // Relaxed: the value is all there is to see, and every thread would find the same.
  const std::atomic_ref known(
      store_.table<VelocitiesEntry>()[interner_.index_of<VelocitiesEntry>(square)].velocities);
  Velocities found = known.load(std::memory_order_relaxed);
  if (found != VelocitiesEntry::unknown) return found;
  if (level == min_tree_level) {
    found = velocities_of_leaves(square);
  } else {
    found = any_velocity;
    for (const Part& part : nine_parts(store_, square)) {
      if (found != 0) found &= velocities(part.square, level - 1);
    }
  }
  known.store(found, std::memory_order_relaxed);
  return found;
}

LaneSet PassingTest::lanes(const Quad& square, Level level, Axis axis) {
  using enum LanesEntry::State;
  if (square.empty()) return {};
  LanesEntry& entry = store_.table<LanesEntry>()[interner_.index_of<LanesEntry>({square, axis})];
  const std::atomic_ref state(entry.state);
  // Acquire pairs with the release below.
  if (state.load(std::memory_order_acquire) == known) return entry.lanes;
  LaneSet found;
  if (level == min_tree_level) {
    found = lanes_of_leaves(square, axis);
  } else {
    for (const Part& part : nine_parts(store_, square)) {
      found.add(lanes(part.square, level - 1, axis),
                lane_of(axis, part.x, part.y) * (1 << (level - 2)));
    }
  }
  // Relaxed: the reservation only picks one writer.
  if (auto was = unknown; state.compare_exchange_strong(was, reserved, std::memory_order_relaxed)) {
    entry.lanes = found;
    state.store(known, std::memory_order_release);
  }
  return found;
}

// These two are not inlined, which keeps a probe out of every frame of the recursion.

[[gnu::noinline]] Velocities PassingTest::velocities_of_leaves(const Quad& leaves) const {
  return VelocityProbe(kernel_, store_.cells(leaves)).velocities();
}

[[gnu::noinline]] LaneSet PassingTest::lanes_of_leaves(const Quad& leaves, Axis axis) const {
  return VelocityProbe(kernel_, store_.cells(leaves)).lanes(axis);
}

}  // namespace hashlife
