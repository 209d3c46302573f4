#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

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
/// Under a B0 rule the "live" cells are those that differ from the background, as in Golly.
class Pattern {
 public:
  /// The given cells, in any order, at generation 0.
  explicit Pattern(const Universe& universe, std::span<const Point> cells = {},
                   const Rule& rule = {});

  [[nodiscard]] const Universe& universe() const;
  [[nodiscard]] const Rule& rule() const;
  [[nodiscard]] const Integer& generation() const;
  [[nodiscard]] Pattern with_rule(const Rule& rule) const;
  [[nodiscard]] Pattern with_generation(const Integer& generation) const;

  /// The pattern `generations` later. If `control` stops the work first, the result is the last
  /// generation that was completed: see its generation(). Throws InputError for a negative count,
  /// or if live cells lie outside the rule's bounded grid.
  [[nodiscard]] Pattern advance(const Integer& generations, const Control& control = {}) const;

  [[nodiscard]] bool empty() const;
  [[nodiscard]] Integer population() const;
  /// Empty for an empty pattern.
  [[nodiscard]] std::optional<Rect> bounding_box() const;
  [[nodiscard]] bool alive(const Point& cell) const;

  /// Visits each live cell of `area` once, in no particular order. `visit` may use any pattern.
  void for_each_cell(const Rect& area, const std::function<void(const Point&)>& visit) const;

  [[nodiscard]] Pattern shift(const Integer& dx, const Integer& dy) const;
  [[nodiscard]] Pattern transform(Symmetry symmetry) const;
  [[nodiscard]] Pattern crop(const Rect& area) const;

  /// The same pattern in another universe.
  [[nodiscard]] Pattern copy_to(const Universe& universe) const;

  /// Union, intersection, difference and symmetric difference. The result has the universe, rule
  /// and generation of the left operand.
  [[nodiscard]] Pattern operator|(const Pattern& other) const;
  [[nodiscard]] Pattern operator&(const Pattern& other) const;
  [[nodiscard]] Pattern operator-(const Pattern& other) const;
  [[nodiscard]] Pattern operator^(const Pattern& other) const;

  /// Whether the same cells are alive; rule and generation are not compared. Constant time within
  /// one universe.
  [[nodiscard]] bool operator==(const Pattern& other) const;

 private:
  friend class Access;
  struct State;
  explicit Pattern(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace hashlife
