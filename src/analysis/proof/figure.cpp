#include "analysis/proof/figure.hpp"

#include <algorithm>
#include <cassert>
#include <set>

#include "base/limits.hpp"
#include "base/numbers.hpp"

namespace hashlife {
namespace {

std::int64_t dot_product(Cell a, Cell b) { return a.x * b.x + a.y * b.y; }

/// Whether scale * (the distance from p to the segment ab)^2 is at least `bound`.
bool is_clear_of(Cell p, Cell a, Cell b, const Integer& scale, const Integer& bound) {
  if (dot_product(p - a, b - a) <= 0) return scale * dot_product(p - a, p - a) >= bound;
  if (dot_product(p - b, a - b) <= 0) return scale * dot_product(p - b, p - b) >= bound;
  return scale * turn_of(a, b, p) * turn_of(a, b, p) >= bound * dot_product(b - a, b - a);
}

bool is_well_formed(const Figure& figure) {
  const auto is_slow = [&](Cell move) {
    return -figure.period <= std::min(move.x, move.y) && std::max(move.x, move.y) <= figure.period;
  };
  const auto is_simplex = [&](const Figure::Term& term) {
    const std::set<std::size_t> distinct(term.corners.begin(), term.corners.end());
    return !distinct.empty() && distinct.size() == term.corners.size() && distinct.size() <= 3 &&
           *distinct.rbegin() < figure.moves.size();
  };
  return figure.period >= 1 && figure.period <= Figure::max_period && figure.stage >= 1 &&
         std::ranges::all_of(figure.moves, is_slow) &&
         std::ranges::all_of(figure.terms, is_simplex);
}

using Sides = std::set<std::pair<std::size_t, std::size_t>>;

/// A corner counts as a side from itself to itself.
Sides sides_of(const Figure& figure) {
  Sides sides;
  for (std::size_t i = 0; i < figure.moves.size(); ++i) sides.emplace(i, i);
  for (const auto& [corners, cells] : figure.terms) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      sides.insert(std::minmax(corners[i], corners[(i + 1) % corners.size()]));
    }
  }
  return sides;
}

/// Whether scale * e^2 is at least `bound`, where e is the least distance from a corner to a side
/// that does not end at it.
bool corners_are_clear(const Figure& figure, const Integer& scale, const Integer& bound) {
  const std::vector<Cell>& moves = figure.moves;
  for (const auto& [a, b] : sides_of(figure)) {
    for (std::size_t c = 0; c < moves.size(); ++c) {
      if (c != a && c != b && !is_clear_of(moves[c], moves[a], moves[b], scale, bound)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

std::int64_t turn_of(Cell a, Cell b, Cell c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool lies_between(Cell p, Cell a, Cell b) {
  return turn_of(a, b, p) == 0 && dot_product(a - p, b - p) < 0;
}

bool segments_cross(Cell a, Cell b, Cell c, Cell d) {
  const auto opposite = [](std::int64_t one, std::int64_t other) {
    return std::min(one, other) < 0 && std::max(one, other) > 0;
  };
  return opposite(turn_of(a, b, c), turn_of(a, b, d)) &&
         opposite(turn_of(c, d, a), turn_of(c, d, b));
}

bool lies_inside(Cell p, Cell a, Cell b, Cell c) {
  const auto [least, most] = std::minmax({turn_of(a, b, p), turn_of(b, c, p), turn_of(c, a, p)});
  return least > 0 || most < 0;
}

int Figure::order() const {
  std::size_t most = 1;
  for (const Term& term : terms) {
    if (!term.cells.empty()) most = std::max(most, term.corners.size());
  }
  return static_cast<int>(most) - 1;
}

Integer Figure::radius() const {
  Integer most;
  for (const Term& term : terms) {
    const Rect box = term.cells.bounding_box().value_or(Rect{});
    most = std::max<Integer>({most, -box.x, -box.y, box.x + box.width, box.y + box.height});
  }
  return most;
}

Pattern Figure::draw(const Term& term, Integer at_stage) const {
  assert(!term.corners.empty() && at_stage >= 0);
  // Write z for a shift by a corner's move. The term is the coefficient of t^k in cells / prod(1 -
  // tz). Multiplying above and below by prod(1 + tz) leaves a series in t^2, which halves k (Bostan
  // and Mori, 2021). Moves count from the first corner's, so that its shifts are free.
  const Cell first = moves[term.corners.front()];
  const Point origin{at_stage * first.x, at_stage * first.y};
  std::vector<Pattern> numerator{term.cells};
  for (Integer scale = 1; at_stage > 0 && term.corners.size() > 1; at_stage /= 2, scale *= 2) {
    for (const std::size_t corner : term.corners) {
      const Cell move = moves[corner] - first;
      const auto shifted = [&](std::size_t i) {
        check_stop();
        return numerator[i].shift(scale * move.x, scale * move.y);
      };
      numerator.push_back(shifted(numerator.size() - 1));
      for (std::size_t i = numerator.size() - 2; i > 0; --i) {
        numerator[i] = numerator[i] ^ shifted(i - 1);
      }
    }
    std::vector<Pattern> half;
    for (std::size_t i = bit(at_stage, 0) ? 1 : 0; i < numerator.size(); i += 2) {
      half.push_back(numerator[i]);
    }
    numerator = std::move(half);
  }
  return numerator.front().shift(origin.x, origin.y);
}

bool Figure::draws(Pattern state, const Integer& at_stage) const {
  for (const Term& term : terms) state = state ^ draw(term, at_stage);
  return state.empty();
}

bool Figure::is_spread_out() const {
  if (!is_well_formed(*this)) return false;
  std::int64_t diameter = 1;
  for (const Cell one : moves) {
    for (const Cell other : moves) {
      diameter = std::max(diameter, std::abs(other.x - one.x) + std::abs(other.y - one.y));
    }
  }
  for (const auto& [corners, cells] : terms) {
    const auto inside = [&, &three = corners](Cell p) {
      return lies_inside(p, moves[three[0]], moves[three[1]], moves[three[2]]);
    };
    if (corners.size() == 3 && std::ranges::any_of(moves, inside)) return false;
  }
  const Sides sides = sides_of(*this);
  for (const auto& [a, b] : sides) {
    for (const auto& [c, d] : sides) {
      if (segments_cross(moves[a], moves[b], moves[c], moves[d])) return false;
    }
  }
  return corners_are_clear(*this, stage, 32 * (radius() + period) * diameter);
}

Integer Figure::first_local_stage() const {
  // A square that meets sides with no common corner has a diagonal of ke or more, or if they are
  // the three sides of a triangle, of 2ke/3.
  const Integer half_side = radius() + period + 1;
  const Integer bound = (moves.size() < 3 ? 8 : 18) * half_side * half_side;
  Integer too_early = 0;
  Integer enough = stage;
  while (enough - too_early > 1) {
    const Integer middle = (too_early + enough) / 2;
    (corners_are_clear(*this, middle * middle, bound) ? enough : too_early) = middle;
  }
  return enough;
}

}  // namespace hashlife
