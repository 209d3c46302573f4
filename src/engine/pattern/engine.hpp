// What stands behind Universe and Pattern, and how the rest of the library gets at it.
#pragma once

#include <mutex>

#include "engine/geometry/motion.hpp"
#include "engine/jumping/jumper.hpp"
#include "engine/quadtree/cell_lists.hpp"
#include "engine/quadtree/planes.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife {

class Engine {
 public:
  /// Takes resolved resources.
  explicit Engine(const Resources& resolved)
      : resources(resolved),
        store(resolved.memory_bytes),
        jumper(store, resolved.threads, resolved.method) {}

  const Resources resources;
  std::recursive_mutex mutex;
  Store store;
  Jumper jumper;
};

/// The proven future of a pattern: from the anchor's generation on, it repeats with this motion.
struct Orbit {
  Pattern anchor;
  Motion motion;
};

/// The sole use of a universe, for as long as this object lives. A thread may hold several.
class Access {
 public:
  explicit Access(Universe universe) : universe_(std::move(universe)), lock_(engine().mutex) {}
  explicit Access(const Pattern& pattern) : Access(pattern.universe()) {}

  [[nodiscard]] Store& store() const { return engine().store; }
  [[nodiscard]] const Resources& resources() const { return engine().resources; }
  [[nodiscard]] Jumper& jumper(const Rule& rule) const {
    engine().jumper.use_rule(rule);
    return engine().jumper;
  }

  /// The live cells of a pattern of this universe. The tree is void after the next collection.
  [[nodiscard]] Tree tree(const Pattern& pattern) const;
  /// Likewise, all its states.
  [[nodiscard]] Planes planes(const Pattern& pattern) const;

  /// The part of it that its last jump kept in a second layer, as for Jumper::step().
  [[nodiscard]] Tree backward(const Pattern& pattern) const;

  /// Where a pattern of this universe remembers its orbit. Null until that is known.
  [[nodiscard]] std::shared_ptr<const Orbit>& orbit(const Pattern& pattern) const;

  /// A pattern for a trimmed tree.
  [[nodiscard]] Pattern pattern(Tree tree, const Rule& rule, const Integer& generation = 0,
                                Tree backward = {}) const;

  /// A pattern for cells that are counted from `origin`.
  [[nodiscard]] Pattern pattern_of(const Cells& cells, const Point& origin, const Rule& rule,
                                   const Integer& generation = 0) const {
    return store().build(
        [&] { return pattern_of_states(planes_of(store(), cells, origin), rule, generation); });
  }

  /// For states that the rule has. Call it within Store::build().
  [[nodiscard]] Pattern pattern_of_states(const Planes& planes, const Rule& rule,
                                          const Integer& generation) const;

  [[nodiscard]] static bool same(const Universe& a, const Universe& b) {
    return a.engine_ == b.engine_;
  }

  /// The sole use of two different universes, without risk of deadlock.
  [[nodiscard]] static auto lock_both(const Universe& a, const Universe& b) {
    return std::scoped_lock(a.engine_->mutex, b.engine_->mutex);
  }

 private:
  [[nodiscard]] Engine& engine() const { return *universe_.engine_; }

  Universe universe_;
  std::scoped_lock<std::recursive_mutex> lock_;
};

/// Only what decides the live cells' future: a pattern with marks becomes one of a two-state rule,
/// or if it has walls, of a Super rule of walls only. Any other stays as it is.
[[nodiscard]] Pattern without_idle_marks(const Pattern& pattern);

/// Whether a run must drop its marks: those that only Super has, over a rule that strobes.
[[nodiscard]] bool loses_marks(const Pattern& pattern);

/// The pattern under the rule that gives its future most cheaply.
[[nodiscard]] Pattern for_running(const Pattern& pattern);

/// Whether it has no live cells and never will. Empty space can come alive in a rule file, and
/// beside a wall under B0.
[[nodiscard]] bool is_extinct(const Pattern& pattern);

/// Unlike ==, it compares marks. The patterns are of one universe.
[[nodiscard]] bool same_states(const Pattern& a, const Pattern& b);

}  // namespace hashlife
