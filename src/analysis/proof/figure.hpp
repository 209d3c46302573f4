// A growing pattern as a figure of straight lines. docs/proofs.md has the theorem.
#pragma once

#include <functional>
#include <vector>

#include "analysis/objects/object.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife {

/// Describes a pattern at each *stage* k, which is time k * period.
///
/// Corner i lies at k * moves[i]. A term with one corner is a *head*: its cells, moved there. A
/// term with two is a *ribbon*, and with three a *face*: a copy of its cells at each sum of k of
/// its corners' moves, so along the segment or across the triangle. The pattern is the exclusive or
/// of them all.
struct Figure {
  struct Term {
    std::vector<std::size_t> corners;
    Pattern cells;
  };

  /// So that products of coordinates fit 64 bits.
  static constexpr Time max_period = Time{1} << 29;

  Time period = 1;
  Integer stage;  ///< From which it is said to hold.
  std::vector<Cell> moves;
  std::vector<Term> terms;

  [[nodiscard]] Integer time() const { return stage * period; }
  [[nodiscard]] Point corner(std::size_t i) const {
    return {stage * moves[i].x, stage * moves[i].y};
  }
  /// 0 if it has only heads, 1 with ribbons, and 2 with faces.
  [[nodiscard]] int order() const;
  /// No cell of any term is further than this from the origin, along either axis.
  [[nodiscard]] Integer radius() const;

  /// The cells of a term at a stage, in time that goes with the stage's logarithm. Throws Stopped.
  [[nodiscard]] Pattern draw(const Term& term, Integer at_stage) const;

  /// Whether all the terms at that stage make up the state. Throws Stopped.
  [[nodiscard]] bool draws(Pattern state, const Integer& at_stage) const;

  /// Whether the corners and sides make a plane graph with no corner inside a face, whose parts are
  /// so far apart at `stage` that one period's check holds for all later ones.
  [[nodiscard]] bool is_spread_out() const;
  /// For a figure that is spread out: the first stage from which all that can affect a cell within
  /// a period belongs to one corner. A pattern that is the figure at such a stage stays so.
  [[nodiscard]] Integer first_local_stage() const;
};

/// Twice the area of a triangle, with the sign of its turn.
[[nodiscard]] std::int64_t turn_of(Cell a, Cell b, Cell c);
/// Whether p lies on the segment ab, at neither end.
[[nodiscard]] bool lies_between(Cell p, Cell a, Cell b);
/// Whether segments ab and cd cross at one point inside both.
[[nodiscard]] bool segments_cross(Cell a, Cell b, Cell c, Cell d);
/// Whether p lies strictly inside the triangle abc.
[[nodiscard]] bool lies_inside(Cell p, Cell a, Cell b, Cell c);

}  // namespace hashlife
