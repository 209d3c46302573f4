#include "hashlife/pattern.hpp"

#include <bit>
#include <map>

#include "base/numbers.hpp"
#include "engine/engine.hpp"
#include "quadtree/scan.hpp"
#include "quadtree/tree.hpp"

namespace hashlife {

struct Pattern::State {
  State(Universe home, Store& store, Tree tree, Tree its_backward, Rule its_rule,
        Integer its_generation)
      : universe(std::move(home)),
        root(store, tree),
        rule(std::move(its_rule)),
        generation(std::move(its_generation)),
        empty(tree.empty()) {
    if (!its_backward.empty()) backward.emplace(store, its_backward);
  }

  Universe universe;  // Before the root, which needs the store to the last.
  Root root;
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

namespace {

/// A pattern like `original`, whose cells are make(store, original's tree).
template <class Make>
Pattern derive(const Pattern& original, const Make& make) {
  const Access access(original);
  const Tree tree =
      access.store().build([&] { return make(access.store(), access.tree(original)); });
  return access.pattern(tree, original.rule(), original.generation());
}

Pattern combined(const Pattern& left, const Pattern& right, SetOperation operation) {
  const Pattern local = right.copy_to(left.universe());
  return derive(left, [&](Store& store, Tree tree) {
    return combine(store, tree, Access(local).tree(local), operation);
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

Pattern Pattern::with_rule(const Rule& rule) const {
  const Access access(*this);
  return access.pattern(access.tree(*this), rule, generation());
}

Pattern Pattern::with_generation(const Integer& generation) const {
  const Access access(*this);
  return access.pattern(access.tree(*this), rule(), generation);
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
  const Tree tree =
      to.store().build([&] { return copy(to.store(), from.store(), from.tree(*this)); });
  return to.pattern(tree, rule(), generation());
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
  return access.tree(*this) == access.tree(local);
}

}  // namespace hashlife
