#include "hashlife/pattern.hpp"

#include <bit>
#include <cassert>
#include <map>

#include "base/numbers.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/quadtree/scan.hpp"
#include "engine/quadtree/tree.hpp"

namespace hashlife {

struct Pattern::State {
  State(Universe home, Store& store, Tree tree, Tree its_backward, Rule its_rule,
        Integer its_generation, const Planes& its_planes = {})
      : universe(std::move(home)),
        root(store, tree),
        rule(std::move(its_rule)),
        generation(std::move(its_generation)),
        empty(tree.empty()) {
    if (!its_backward.empty()) backward.emplace(store, its_backward);
    if (its_planes.size() > 1) planes = std::make_unique<PlaneRoots>(store, its_planes);
  }

  Universe universe;                   // Before the root, which needs the store to the last.
  Root root;                           // The live cells.
  std::unique_ptr<PlaneRoots> planes;  // Only if some state is above 1.
  std::optional<Root> backward;
  Rule rule;
  Integer generation;
  bool empty;
  mutable std::shared_ptr<const Orbit> orbit;  // Under the universe's lock.
};

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it needs the lock.
Tree Access::tree(const Pattern& pattern) const {
  assert(same(pattern.universe(), universe_));
  return pattern.state_->root.tree();
}

Planes Access::planes(const Pattern& pattern) const {
  return pattern.state_->planes ? pattern.state_->planes->planes() : Planes{tree(pattern)};
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): as above.
Tree Access::backward(const Pattern& pattern) const {
  assert(same(pattern.universe(), universe_));
  const std::optional<Root>& backward = pattern.state_->backward;
  return backward ? backward->tree() : Tree{};
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): as above.
std::shared_ptr<const Orbit>& Access::orbit(const Pattern& pattern) const {
  assert(same(pattern.universe(), universe_));
  return pattern.state_->orbit;
}

Pattern Access::pattern(Tree tree, const Rule& rule, const Integer& generation,
                        Tree backward) const {
  return Pattern(
      std::make_shared<const Pattern::State>(universe_, store(), tree, backward, rule, generation));
}

Pattern Access::pattern_of_states(const Planes& planes, const Rule& rule,
                                  const Integer& generation) const {
  assert(!planes.empty());
  const Tree live = rule.has_marks() ? planes.front() : occupied(store(), planes);
  return Pattern(std::make_shared<const Pattern::State>(universe_, store(), live, Tree{}, rule,
                                                        generation, planes));
}

namespace {

/// A pattern like `original`, in which each plane is make(store, original's plane).
template <class Make>
Pattern derive(const Pattern& original, const Make& make) {
  const Access access(original);
  return access.store().build([&] {
    const Planes planes = each_plane(access.planes(original),
                                     [&](Tree plane) { return make(access.store(), plane); });
    return access.pattern_of_states(planes, original.rule(), original.generation());
  });
}

/// On live cells it is the operation of two-state patterns.
Planes combined_states(const Access& access, const Pattern& left, const Pattern& right,
                       SetOperation operation) {
  using enum SetOperation;
  Store& store = access.store();
  const Planes first = access.planes(left);
  const Planes second = access.planes(right);
  const Tree left_alone = combine(store, access.tree(left), access.tree(right), subtract);
  const Tree covered = combine(store, occupied(store, second), left_alone, subtract);
  if (operation == subtract) return overlay(store, first, {}, covered);
  if (operation == intersect) return overlay(store, {}, first, covered);
  Planes both = overlay(store, first, second, covered);
  if (operation == unite) return both;
  return overlay(store, both, {}, combine(store, access.tree(left), covered, intersect));
}

Pattern combined(const Pattern& left, const Pattern& right, SetOperation operation) {
  const Pattern local = right.copy_to(left.universe());
  if (left.rule().states() == 2) {
    return derive(left, [&](Store& store, Tree tree) {
      return combine(store, tree, Access(local).tree(local), operation);
    });
  }
  // Where it is only a mask, its states need not be any that the left rule has.
  const bool masks = operation == SetOperation::subtract || operation == SetOperation::intersect;
  const Pattern alike = masks && !local.rule().has_marks() ? local : local.with_rule(left.rule());
  const Access access(left);
  return access.store().build([&] {
    return access.pattern_of_states(combined_states(access, left, alike, operation), left.rule(),
                                    left.generation());
  });
}

Pattern pattern_of_cells(const Universe& universe, std::span<const Point> cells, const Rule& rule) {
  // The builder works in 64 bits, so far-flung cells go to it one region at a time.
  const Integer region_side = power_of_two(60);
  std::map<std::pair<Integer, Integer>, std::vector<Run>> regions;
  for (const Point& cell : cells) {
    const Integer x = cell.x % region_side;
    const Integer y = cell.y % region_side;
    regions[{cell.x - x, cell.y - y}].push_back({narrow(y), narrow(x), 1});
  }
  const Access access(universe);
  Store& store = access.store();
  const auto make = [&] {
    Tree tree;
    for (const auto& [origin, runs] : regions) {
      const Tree part = tree_of_runs(store, runs, {origin.first, origin.second});
      tree = combine(store, tree, part, SetOperation::unite);
    }
    return tree;
  };
  return access.pattern(store.build(make), rule);
}

}  // namespace

Pattern::Pattern(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Pattern::Pattern(const Universe& universe, std::span<const Point> cells, const Rule& rule)
    : Pattern(pattern_of_cells(universe, cells, rule)) {}

const Universe& Pattern::universe() const { return state_->universe; }
const Rule& Pattern::rule() const { return state_->rule; }
const Integer& Pattern::generation() const { return state_->generation; }
bool Pattern::empty() const { return state_->empty; }

Pattern Pattern::with_generation(const Integer& generation) const {
  const Access access(*this);
  return Pattern(std::make_shared<const State>(universe(), access.store(), access.tree(*this),
                                               Tree{}, rule(), generation, access.planes(*this)));
}

Integer Pattern::population() const {
  const Access access(*this);
  Store& store = access.store();
  return store.build([&] { return hashlife::population(store, access.tree(*this)); });
}

std::optional<Rect> Pattern::bounding_box() const {
  const Access access(*this);
  return hashlife::bounding_box(access.store(), access.tree(*this));
}

bool Pattern::alive(const Point& cell) const {
  const Access access(*this);
  return hashlife::alive(access.store(), access.tree(*this), cell);
}

void Pattern::for_each_cell(const Rect& area,
                            const std::function<void(const Point&)>& visit) const {
  // The walk is over a private copy, so that `visit` is free to use the universe.
  const Pattern part = crop(area);
  Store snapshot(std::numeric_limits<std::size_t>::max());
  const Tree tree = [&] {
    const Access access(part);
    return copy(snapshot, access.store(), access.tree(part));
  }();
  for_each_leaf(snapshot, tree, [&](const Point& at, const Leaf& leaf) {
    for (unsigned y = 0; y < leaf_side; ++y) {
      for (std::uint32_t row = leaf.rows[y]; row != 0; row &= row - 1) {
        visit({at.x + std::countr_zero(row), at.y + y});
      }
    }
  });
}

Pattern Pattern::shift(const Integer& dx, const Integer& dy) const {
  return derive(*this,
                [&](Store& store, Tree tree) { return hashlife::shift(store, tree, dx, dy); });
}

Pattern Pattern::transform(Symmetry symmetry) const {
  return derive(
      *this, [&](Store& store, Tree tree) { return hashlife::transform(store, tree, symmetry); });
}

Pattern Pattern::crop(const Rect& area) const {
  return derive(*this, [&](Store& store, Tree tree) { return hashlife::crop(store, tree, area); });
}

Pattern Pattern::copy_to(const Universe& universe) const {
  if (Access::same(universe, this->universe())) return *this;
  const auto both = Access::lock_both(universe, this->universe());
  const Access from(*this);
  const Access to(universe);
  return to.store().build([&] {
    const Planes planes = each_plane(
        from.planes(*this), [&](Tree plane) { return copy(to.store(), from.store(), plane); });
    return to.pattern_of_states(planes, rule(), generation());
  });
}

Pattern Pattern::operator|(const Pattern& other) const {
  return combined(*this, other, SetOperation::unite);
}
Pattern Pattern::operator&(const Pattern& other) const {
  return combined(*this, other, SetOperation::intersect);
}
Pattern Pattern::operator-(const Pattern& other) const {
  return combined(*this, other, SetOperation::subtract);
}
Pattern Pattern::operator^(const Pattern& other) const {
  return combined(*this, other, SetOperation::exclusive_or);
}

bool Pattern::operator==(const Pattern& other) const {
  const Pattern local = other.copy_to(universe());
  const Access access(*this);
  const auto compared = [&](const Pattern& pattern) {
    return pattern.rule().has_marks() ? Planes{access.tree(pattern)} : access.planes(pattern);
  };
  return compared(*this) == compared(local);
}

}  // namespace hashlife
