// The parts of Pattern that tell one state from another.
#include "engine/pattern/engine.hpp"
#include "engine/rules/definition.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

[[noreturn]] void refuse_state(const Rule& rule, int state) {
  throw InputError("the rule " + rule.full_name() + " has no state " + std::to_string(state));
}

}  // namespace

Pattern Pattern::with_rule(const Rule& rule) const {
  const Access access(*this);
  const Rule& own = this->rule();
  const bool surely_fits =
      rule.states() >= std::min(own.states(), 1 << access.planes(*this).size());
  bool keeps_states = !own.has_marks() || rule.has_marks();
  if (keeps_states && !surely_fits) {
    const int highest = static_cast<int>(state_counts().size()) - 1;
    keeps_states = highest < rule.states();
    if (!keeps_states && !own.has_marks()) refuse_state(rule, highest);
  }
  if (!keeps_states) return access.pattern(access.tree(*this), rule, generation());
  return access.store().build(
      [&] { return access.pattern_of_states(access.planes(*this), rule, generation()); });
}

int Pattern::state(const Point& cell) const {
  const Access access(*this);
  int state = 0;
  for (int bit = 0; const Tree plane : access.planes(*this)) {
    state |= (hashlife::alive(access.store(), plane, cell) ? 1 : 0) << bit++;
  }
  return state;
}

std::vector<Integer> Pattern::state_counts() const {
  const Access access(*this);
  Store& store = access.store();
  return store.build(
      [&] { return hashlife::state_counts(store, aligned(store, access.planes(*this))); });
}

std::optional<Rect> Pattern::extent() const {
  if (!rule().has_marks()) return bounding_box();
  const Access access(*this);
  return hashlife::bounding_box(access.store(), access.planes(*this));
}

Pattern Pattern::with_state(const Pattern& cells, int state) const {
  if (state < 0 || state >= rule().states()) refuse_state(rule(), state);
  const Pattern local = cells.copy_to(universe());
  const Access access(*this);
  return access.store().build([&] {
    const Tree where = access.tree(local);
    return access.pattern_of_states(
        overlay(access.store(), access.planes(*this), hashlife::with_state(where, state), where),
        rule(), generation());
  });
}

Pattern without_idle_marks(const Pattern& pattern) {
  const Rule& rule = pattern.rule();
  if (!rule.has_marks()) return pattern;
  const Access access(pattern);
  return access.store().build([&] {
    const Tree walls =
        rule.table()[0] ? Tree{} : in_state(access.store(), access.planes(pattern), wall_state);
    static_assert(wall_state == 0b110);
    return access.pattern_of_states(
        without_empty_top({access.tree(pattern), walls, walls}),
        with_marks(rule, walls.empty() ? Rule::Family::two_state : Rule::Family::super),
        pattern.generation());
  });
}

bool has_walls_under_b0(const Pattern& pattern) {
  if (!pattern.rule().has_marks() || !pattern.rule().table()[0]) return false;
  const Access access(pattern);
  return access.store().build(
      [&] { return !in_state(access.store(), access.planes(pattern), wall_state).empty(); });
}

bool same_states(const Pattern& a, const Pattern& b) {
  const Access access(a);
  return access.planes(a) == access.planes(b);
}

}  // namespace hashlife
