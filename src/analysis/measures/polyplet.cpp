// The islands of touching cells must be joined by as few dead cells as can be. That is a Steiner
// tree, found by the method of Dreyfus and Wagner (1971), in time that triples with each island.
// The bounding box holds a best answer, since pushing cells into it never parts two that touch.
#include "analysis/measures/polyplet.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "engine/geometry/partition.hpp"

namespace hashlife {
namespace {

std::int64_t cells_between(const Cells& first, const Cells& second) {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const Cell a : first) {
    check_stop();
    for (const Cell b : second) {
      least = std::min(least, std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)));
    }
  }
  return least - 1;
}

class IslandJoiner {
 public:
  static constexpr std::size_t max_islands = 24;
  /// Twice this fits a Cost. No tree needs more cells than the islands times the box's side.
  static constexpr std::int16_t unreachable = 16000;

  IslandJoiner(const std::vector<Cells>& islands, const Box& box, std::int64_t budget)
      : width_(static_cast<std::size_t>(box.width()) + 2),
        area_(width_ * (static_cast<std::size_t>(box.height()) + 2)),
        budget_(budget) {
    for (const Cells& island : islands) {
      std::vector<std::size_t>& places = islands_.emplace_back();
      for (const Cell cell : island) {
        const Cell local = cell - box.low + Cell{1, 1};
        places.push_back(static_cast<std::size_t>(local.y) * width_ +
                         static_cast<std::size_t>(local.x));
      }
    }
  }

  std::optional<std::int64_t> cells_to_add() {
    // The last island is the root, so sets are of the others.
    const std::size_t sets = std::size_t{1} << (islands_.size() - 1);
    std::size_t splits = 1;
    for (std::size_t i = 1; i < islands_.size(); ++i) splits *= 3;
    // Splits are tried a vector at a time, and each set takes two rounds of spreading at least.
    constexpr std::size_t most_costs = std::size_t{1} << 26;
    if (sets * area_ > most_costs || !pay(splits / 2 * area_ / 16) ||
        std::cmp_greater(4 * (sets - 1) * area_, budget_)) {
      return std::nullopt;
    }
    prices_.assign(area_, 1);
    for (const std::vector<std::size_t>& island : islands_) {
      for (const std::size_t place : island) prices_[place] = 0;
    }
    costs_.assign(sets * area_, unreachable);
    for (std::size_t set = 1; set < sets; ++set) {
      check_stop();
      if (std::has_single_bit(set)) {
        costs_of(set)[islands_[static_cast<std::size_t>(std::countr_zero(set))].front()] = 0;
      }
      join_halves(set);
      for (bool changed = true; changed;) {
        if (!pay(2 * area_)) return std::nullopt;
        changed = spread(costs_of(set));
      }
    }
    return costs_of(sets - 1)[islands_.back().front()];
  }

 private:
  using Cost = std::int16_t;

  bool pay(std::size_t work) { return (budget_ -= static_cast<std::int64_t>(work)) >= 0; }

  /// For each cell, the fewest dead cells that join it to all the islands of a set.
  std::span<Cost> costs_of(std::size_t set) {
    return std::span(costs_).subspan(set * area_, area_);
  }

  /// Trees that fork at the cell itself.
  void join_halves(std::size_t set) {
    const std::span<Cost> whole = costs_of(set);
    const std::size_t rest = set & (set - 1);
    for (std::size_t half = rest; half != 0; half = (half - 1) & rest) {
      const std::span<const Cost> one = costs_of(half);
      const std::span<const Cost> other = costs_of(set ^ half);
      for (std::size_t i = 0; i < whole.size(); ++i) {
        whole[i] = std::min(whole[i], static_cast<Cost>(one[i] + other[i] - prices_[i]));
      }
    }
  }

  /// Extends trees by paths, down the box and then up it. False if none got cheaper.
  [[nodiscard]] bool spread(std::span<Cost> costs) const {
    for (const std::vector<std::size_t>& island : islands_) {
      Cost least = unreachable;
      for (const std::size_t place : island) least = std::min(least, costs[place]);
      for (const std::size_t place : island) costs[place] = least;
    }
    bool changed = false;
    const auto extend = [&](std::size_t i, std::size_t beside, std::size_t row) {
      const Cost nearest = std::min({costs[beside], costs[row - 1], costs[row], costs[row + 1]});
      const auto cost = static_cast<Cost>(nearest + prices_[i]);
      changed |= cost < costs[i];
      costs[i] = std::min(costs[i], cost);
    };
    for (std::size_t row = width_; row + width_ < area_; row += width_) {
      for (std::size_t i = row + 1; i + 1 < row + width_; ++i) extend(i, i - 1, i - width_);
    }
    for (std::size_t row = area_ - 2 * width_; row > 0; row -= width_) {
      for (std::size_t i = row + width_ - 2; i > row; --i) extend(i, i + 1, i + width_);
    }
    return changed;
  }

  std::size_t width_;  // With a rim that is never reached.
  std::size_t area_;
  std::int64_t budget_;
  std::vector<std::vector<std::size_t>> islands_;
  std::vector<Cost> prices_;  // 1 for a dead cell.
  std::vector<Cost> costs_;
};

}  // namespace

std::optional<std::int64_t> least_covering_polyplet(const Cells& cells, std::int64_t budget) {
  const std::vector<Cells> islands = clusters_of(cells, 1);
  if (islands.size() <= 1) return std::ssize(cells);
  if (islands.size() == 2 && std::ssize(islands[0]) * std::ssize(islands[1]) <= budget) {
    return std::ssize(cells) + cells_between(islands[0], islands[1]);
  }
  const Box box = box_of(cells);
  const std::int64_t side = std::max(box.width(), box.height());
  if (islands.size() > IslandJoiner::max_islands ||
      side >= IslandJoiner::unreachable / std::ssize(islands)) {
    return std::nullopt;
  }
  const std::optional<std::int64_t> added = IslandJoiner(islands, box, budget).cells_to_add();
  return added ? std::optional(std::ssize(cells) + *added) : std::nullopt;
}

}  // namespace hashlife
