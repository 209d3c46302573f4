#include "analysis/growth/figure_search.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/rect.hpp"

namespace hashlife {
namespace {

using CornerPair = std::pair<std::size_t, std::size_t>;

class FigureCutter {
 public:
  FigureCutter(const Heads& heads, const LateView& view, const Snapshots& snapshots)
      : figure_{heads.period, power_of_two(view.time_log2) / heads.period + 1, heads.moves, {}},
        grain_(power_of_two(view.grain_log2)),
        rest_(snapshots.at(figure_.time())) {}

  /// Takes the faces out of the state, then the ribbons, and the heads are what is left.
  Figure cut() {
    find_edges();
    for (const std::array<std::size_t, 3>& corners : triangles()) {
      if (!take_repeat({corners.begin(), corners.end()})) continue;
      edges_.insert({{corners[0], corners[1]}, {corners[0], corners[2]}, {corners[1], corners[2]}});
    }
    for (const auto& [a, b] : edges_) take_repeat({a, b});
    for (std::size_t i = 0; i < figure_.moves.size(); ++i) {
      const Point at = figure_.corner(i);
      figure_.terms.push_back(
          {{i},
           rest_.crop(square_round(at, LateView::grains_round_head * grain_)).shift(-at.x, -at.y)});
    }
    return figure_;
  }

 private:
  /// The segments that have no corner within them.
  [[nodiscard]] std::vector<CornerPair> clear_segments() const {
    const std::vector<Cell>& moves = figure_.moves;
    std::vector<CornerPair> segments;
    for (std::size_t b = 0; b < moves.size(); ++b) {
      for (std::size_t a = 0; a < b; ++a) {
        if (std::ranges::none_of(moves,
                                 [&](Cell p) { return lies_between(p, moves[a], moves[b]); })) {
          segments.emplace_back(a, b);
        }
      }
    }
    return segments;
  }

  /// An edge is a ribbon or the border of a face. It looks the same from its own ends, and from no
  /// corner off its line.
  void find_edges() {
    const std::vector<Cell>& moves = figure_.moves;
    const Pattern later = advanced(rest_, figure_.period);
    for (const auto& [a, b] : clear_segments()) {
      check_stop();
      const Rect window =
          square_round(repeat_place(figure_, std::array{a, b}, 0).anchor, 4 * grain_);
      const Pattern before = rest_.crop(grown(window, figure_.period));
      const Pattern after = later.crop(window);
      const auto explains = [&](Cell move) {
        return before.shift(move.x, move.y).crop(window) == after;
      };
      const auto off_line = [&, from = moves[a], to = moves[b]](Cell move) {
        return turn_of(from, to, move) != 0 && explains(move);
      };
      if (!after.empty() && explains(moves[a]) && explains(moves[b]) &&
          std::ranges::none_of(moves, off_line)) {
        edges_.emplace(a, b);
      }
    }
  }

  /// A triangulation of the corners that keeps every edge.
  [[nodiscard]] std::vector<std::array<std::size_t, 3>> triangles() const {
    const std::vector<Cell>& moves = figure_.moves;
    std::vector<CornerPair> candidates = clear_segments();
    // Short sides make fat triangles, which a proof needs less time for.
    std::ranges::stable_sort(candidates, {}, [&](const CornerPair& side) {
      const Cell along = moves[side.first] - moves[side.second];
      return along.x * along.x + along.y * along.y;
    });
    std::set<CornerPair> sides = edges_;
    for (const CornerPair& side : candidates) {
      const auto crosses = [&](const CornerPair& other) {
        return segments_cross(moves[side.first], moves[side.second], moves[other.first],
                              moves[other.second]);
      };
      if (std::ranges::none_of(sides, crosses)) sides.insert(side);
    }
    std::vector<std::array<std::size_t, 3>> triangles;
    for (const CornerPair& side : sides) {
      for (std::size_t c = side.second + 1; c < moves.size(); ++c) {
        const auto inside = [&](Cell p) {
          return lies_inside(p, moves[side.first], moves[side.second], moves[c]);
        };
        if (sides.contains({side.first, c}) && sides.contains({side.second, c}) &&
            std::ranges::none_of(moves, inside)) {
          triangles.push_back({side.first, side.second, c});
        }
      }
    }
    return triangles;
  }

  /// Makes a term of the ribbon or face between these corners, unless it is empty.
  bool take_repeat(std::vector<std::size_t> corners) {
    check_stop();
    const auto [anchor, area] = repeat_place(figure_, corners, 4 * grain_);
    const Pattern cells = rest_.crop(area).shift(-anchor.x, -anchor.y);
    if (cells.empty()) return false;
    figure_.terms.push_back({std::move(corners), cells});
    rest_ = rest_ ^ figure_.draw(figure_.terms.back(), figure_.stage);
    return true;
  }

  Figure figure_;
  Integer grain_;
  Pattern rest_;
  std::set<CornerPair> edges_;
};

}  // namespace

Figure guess_figure(const Heads& heads, const LateView& view, const Snapshots& snapshots) {
  return FigureCutter(heads, view, snapshots).cut();
}

RepeatPlace repeat_place(const Figure& figure, std::span<const std::size_t> corners,
                         const Integer& half_width) {
  const Cell u = figure.moves[corners[1]] - figure.moves[corners.front()];
  const Cell v =
      corners.size() == 3 ? figure.moves[corners[2]] - figure.moves[corners.front()] : Cell{};
  // Not the exact middle, where segments that are not edges tend to cross those that are.
  const Integer share = figure.stage * (corners.size() == 3 ? 32 : 44) / 97;
  const Point first = figure.corner(corners.front());
  const Point anchor{first.x + share * (u.x + v.x), first.y + share * (u.y + v.y)};

  Integer width = 2 * half_width;
  Integer height = 2 * half_width;
  if (corners.size() == 3) {
    // A lattice's Hermite normal form gives a rectangle that tiles with it, lying or standing.
    const std::int64_t area = std::abs(turn_of({}, u, v));
    const Cell steps{std::gcd(u.x, v.x), std::gcd(u.y, v.y)};
    width = steps.x > steps.y ? steps.x : area / steps.y;
    height = area / width;
  } else if (std::abs(u.x) >= std::abs(u.y)) {
    width = std::abs(u.x);
  } else {
    height = std::abs(u.y);
  }
  return {anchor, {anchor.x - width / 2, anchor.y - height / 2, width, height}};
}

}  // namespace hashlife
