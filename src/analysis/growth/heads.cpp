#include "analysis/growth/heads.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

#include "analysis/proof/figure.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/period_search.hpp"
#include "engine/pattern/size_and_motion.hpp"
#include "engine/quadtree/tree.hpp"

namespace hashlife {
namespace {

/// Whether a tree has cells in or next to a square, of those that are `depth` levels down.
bool has_cells_near(const Store& store, NodeId root, int depth, Cell square) {
  for (int i = 0; i < 9; ++i) {
    const Cell at = square + Cell{i % 3 - 1, i / 3 - 1};
    NodeId node = (at.x | at.y) >> depth == 0 ? root : NodeId::empty;
    for (int shift = depth - 1; shift >= 0 && node != NodeId::empty; --shift) {
      node = store.children(node).at((at.x >> shift & 1) != 0, (at.y >> shift & 1) != 0);
    }
    if (node != NodeId::empty) return true;
  }
  return false;
}

/// Of the grains that have cells of every pattern near them, the furthest in an oblique direction.
/// If those grains make lines and polygons, it is at a corner. Counted in grains from the origin.
std::optional<Cell> extreme_common_grain(const std::vector<Pattern>& patterns,
                                         const LateView& view) {
  const Access access(patterns.front());
  Store& store = access.store();
  Level level = view.time_log2 + 3;
  for (const Pattern& pattern : patterns) level = std::max(level, access.tree(pattern).level);
  const std::vector<NodeId> roots = store.build([&] {
    std::vector<NodeId> nodes;
    nodes.reserve(patterns.size());
    for (const Pattern& pattern : patterns) {
      nodes.push_back(expand(store, access.tree(pattern), level).node);
    }
    return nodes;
  });
  const int grain_depth = level - view.grain_log2;

  // The golden ratio is the slope least like any ship's.
  constexpr Cell direction{987, 1597};
  using Candidate =
      std::tuple<std::int64_t, int, Cell>;  // How near it may be, its depth, and place.
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
  candidates.emplace(0, 0, Cell{});
  while (!candidates.empty()) {
    const auto [nearness, depth, square] = candidates.top();
    candidates.pop();
    const auto is_near = [&, at = square, down = depth](NodeId root) {
      return has_cells_near(store, root, down, at);
    };
    if (!std::ranges::all_of(roots, is_near)) continue;
    const std::int64_t half = std::int64_t{1} << (grain_depth - 1);
    if (depth == grain_depth) return square - Cell{half, half};
    for (int i = 0; i < 4; ++i) {
      const Cell part = square * 2 + Cell{i % 2, i / 2};
      candidates.emplace((part.x * direction.x + part.y * direction.y) << (grain_depth - depth - 1),
                         depth + 1, part);
    }
  }
  return std::nullopt;
}

/// The simplest motion that leads from the origin to near this grain in the view's time, unless it
/// is so complicated that any point would have one like it.
std::optional<Motion> simplest_motion(Cell grain, const LateView& view, Time beat) {
  const std::int64_t grains = std::int64_t{1} << (view.time_log2 - view.grain_log2);
  for (Time period = 1; period * period * LateView::grains_round_head <= grains; ++period) {
    const Cell far = grain * period;
    const Cell move{floor_div(far.x + grains / 2, grains), floor_div(far.y + grains / 2, grains)};
    const Cell error = far - move * grains;
    if (std::max(std::abs(error.x), std::abs(error.y)) > LateView::grains_round_head / 2 * period) {
      continue;
    }
    const Time times = std::lcm(period, beat) / period;
    return Motion{period * times, move.x * times, move.y * times};
  }
  return std::nullopt;
}

class HeadFinder {
 public:
  HeadFinder(const LateView& view, Time likely_period, Work most_work, Budget& budget,
             const Snapshots& snapshots)
      : view_(view),
        likely_period_(likely_period),
        budget_(budget),
        last_work_(budget.spent() + most_work),
        snapshots_(snapshots),
        state_(snapshots.at(power_of_two(view.time_log2))),
        nodes_(node_count(state_)),
        longest_period_(
            narrow(std::min<Integer>(4 * power_of_two(view.grain_log2), Figure::max_period))) {}

  std::optional<Heads> find() {
    constexpr std::size_t most_heads = 64;
    Heads heads{snapshots_.beat(), {}};
    // The pattern, and then for each head the places where its move does not give the next stage.
    std::vector<Pattern> misfits{state_};
    while (const std::optional<Cell> grain = extreme_common_grain(misfits, view_)) {
      const std::optional<Motion> simplest = simplest_motion(*grain, view_, snapshots_.beat());
      if (!simplest) return std::nullopt;
      const Motion& unit = *simplest;
      const std::optional<Time> own = period_of(unit, heads.period);
      if (!own || *own > longest_period_ || heads.moves.size() == most_heads) return std::nullopt;
      const Time period = std::lcm(heads.period, *own);
      if (period > longest_period_) return std::nullopt;
      if (period != heads.period) misfits.assign(1, state_);
      for (Cell& move : heads.moves) move = move * (period / heads.period);
      heads.period = period;
      const Cell move = Cell{narrow(unit.dx), narrow(unit.dy)} * (period / narrow(unit.period));
      if (std::ranges::count(heads.moves, move) != 0) return std::nullopt;
      heads.moves.push_back(move);

      const Pattern later = advanced(state_, period);
      for (const Cell by : std::span(heads.moves).subspan(misfits.size() - 1)) {
        check_stop();
        budget_.spend(2 * nodes_);
        misfits.push_back(later ^ state_.shift(by.x, by.y));
      }
    }
    return heads;
  }

 private:
  /// A period of the cells round the point that moves with `unit`. Most heads fit the `common` one.
  std::optional<Time> period_of(const Motion& unit, Time common) {
    const Integer radius = LateView::grains_round_head * power_of_two(view_.grain_log2);
    const auto window = [&](const Pattern& state) {
      const Integer units = snapshots_.time_of(state) / unit.period;
      const Point centre{units * unit.dx, units * unit.dy};
      return std::pair(state.crop(square_round(centre, radius)), centre);
    };
    const auto repeats = [&, first = window(state_)](Time period) {
      const auto [later, centre] = window(advanced(state_, period));
      return first.first.shift(centre.x - first.second.x, centre.y - first.second.y) == later;
    };
    const Time step = narrow(unit.period);
    if (step > longest_period_) return std::nullopt;
    if (const Time likely = std::lcm(common, step); likely <= longest_period_ && repeats(likely)) {
      return likely;
    }
    // A head's period is nearly always a divisor or a small multiple of the population's.
    const Time hint = std::lcm(step, 12 * likely_period_);
    if (hint <= power_of_two(view_.time_log2) && repeats(hint)) {
      return narrow(step * least_period(hint / step, [&](const Integer& steps) {
                      return repeats(narrow(steps) * step);
                    }));
    }
    // Nothing beyond this can reach the window in time. But what is cut through may burn or
    // explode.
    const Pattern near =
        state_.crop(square_round(window(state_).second, radius + 4 * longest_period_));
    for (const Pattern& start : {near, state_}) {
      PeriodSearch search(start, step, window, snapshots_);
      for (Work nodes = 0, steps = 0; nodes <= nodes_ + nodes_ / 2; ++steps) {
        if (search.reach() >= 2 * longest_period_ || budget_.spent() >= last_work_) {
          return std::nullopt;
        }
        if (steps % 8 == 0) nodes = node_count(search.front());
        budget_.spend(nodes + 256);
        const std::optional<PeriodSearch::Match> match = search.step();
        if (match && match->period <= longest_period_ && repeats(narrow(match->period))) {
          return narrow(match->period);
        }
      }
    }
    return std::nullopt;
  }

  LateView view_;
  Time likely_period_;
  Budget& budget_;
  Work last_work_;
  const Snapshots& snapshots_;
  Pattern state_;
  Work nodes_;
  Time longest_period_;
};

}  // namespace

std::optional<Heads> find_heads(const LateView& view, Time likely_period, Work most_work,
                                Budget& budget, const Snapshots& snapshots) {
  return HeadFinder(view, likely_period, most_work, budget, snapshots).find();
}

}  // namespace hashlife
