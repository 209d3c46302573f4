#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "hashlife/control.hpp"
#include "hashlife/geometry.hpp"
#include "hashlife/integer.hpp"
#include "hashlife/rule.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

/// A finite set of live cells, with its rule and generation number.
///
/// A pattern is an immutable value: copies are cheap, and each keeps its nodes alive. Operations
/// take time in proportion to the distinct nodes of the quadtree, never to area, and those that
/// make a pattern throw MemoryError if it does not fit. Thread safety: see Universe.
///
/// Under a B0 rule the "live" cells are those that differ from the background, as in Golly. Under
/// a rule with marks they are those of odd states, and under any other rule all but state 0.
class Pattern {
 public:
  /// The given cells, in any order, at generation 0.
  explicit Pattern(const Universe& universe, std::span<const Point> cells = {},
                   const Rule& rule = {});

  [[nodiscard]] const Universe& universe() const;
  [[nodiscard]] const Rule& rule() const;
  [[nodiscard]] const Integer& generation() const;
  /// Marks are dropped unless the rule has them all. Throws InputError if it lacks any other state.
  [[nodiscard]] Pattern with_rule(const Rule& rule) const;
  [[nodiscard]] Pattern with_generation(const Integer& generation) const;

  /// The pattern `generations` later. If `control` stops the work first, the result is the last
  /// generation that was completed: see its generation(). Throws InputError for a negative count,
  /// for an unknown rule, or if cells lie outside the rule's bounded grid.
  [[nodiscard]] Pattern advance(const Integer& generations, const Control& control = {}) const;

  [[nodiscard]] bool empty() const;
  [[nodiscard]] Integer population() const;
  /// Empty for an empty pattern.
  [[nodiscard]] std::optional<Rect> bounding_box() const;
  [[nodiscard]] bool alive(const Point& cell) const;

  [[nodiscard]] int state(const Point& cell) const;
  /// The count of cells in each state, up to the highest that any has. That of state 0 is 0.
  [[nodiscard]] std::vector<Integer> state_counts() const;
  /// The bounding box of all states but 0, which differs only by marks.
  [[nodiscard]] std::optional<Rect> extent() const;
  /// With the live cells of `cells` put in this state. Throws InputError if the rule lacks it.
  [[nodiscard]] Pattern with_state(const Pattern& cells, int state) const;

  /// Visits each live cell of `area` once, in no particular order. `visit` may use any pattern.
  void for_each_cell(const Rect& area, const std::function<void(const Point&)>& visit) const;

  [[nodiscard]] Pattern shift(const Integer& dx, const Integer& dy) const;
  [[nodiscard]] Pattern transform(Symmetry symmetry) const;
  [[nodiscard]] Pattern crop(const Rect& area) const;

  /// The same pattern in another universe.
  [[nodiscard]] Pattern copy_to(const Universe& universe) const;

  /// Union, intersection, difference and symmetric difference. The result has the universe, rule
  /// and generation of the left operand. If both rules have marks, the right one's count as cells,
  /// but yield to live ones; in a union, its states prevail.
  [[nodiscard]] Pattern operator|(const Pattern& other) const;
  [[nodiscard]] Pattern operator&(const Pattern& other) const;
  [[nodiscard]] Pattern operator-(const Pattern& other) const;
  [[nodiscard]] Pattern operator^(const Pattern& other) const;

  /// Whether the same cells are alive, in the same states; marks, rule and generation are not
  /// compared. Constant time within one universe.
  [[nodiscard]] bool operator==(const Pattern& other) const;

 private:
  friend class Access;
  struct State;
  explicit Pattern(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace hashlife
