#include "analysis/populations/population_scan.hpp"

#include "analysis/objects/islands.hpp"
#include "base/limits.hpp"
#include "base/memory_account.hpp"
#include "engine/grids/board.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/size_and_motion.hpp"
#include "engine/tiles/tiles.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

/// A generation on tiles costs a unit of work for about this many cells.
constexpr int cells_for_each_unit = 128;

/// Beyond this, tiles take gigabytes and no longer pay.
constexpr int most_tiled_cells = 1 << 19;

Integer cost_on_tree(const Pattern& pattern, const Integer& count) {
  // Each node is both stepped and counted.
  return count * (32 + 3 * node_count(pattern));
}

std::optional<Integer> cost_on_tiles(const Pattern& pattern, const Integer& count) {
  const Integer population = pattern.population();
  if (!pattern.rule().is_plain() || population > most_tiled_cells) {
    return std::nullopt;
  }
  return population + count * (1 + population / cells_for_each_unit);
}

std::optional<Integer> cost_on_board(const Pattern& pattern, const Integer& count) {
  constexpr int board_cells_for_each_unit = 4096;
  const Grid grid = pattern.rule().grid().value_or(Grid{});
  const Integer area = Integer(grid.width) * grid.height;
  if (area == 0 || !pattern.rule().is_plain()) return std::nullopt;
  return count * (1 + area / board_cells_for_each_unit);
}

/// Without the tree: on tiles, or on a board. Empty if the pattern suits neither.
std::optional<Integer> flat_cost(const Pattern& pattern, const Integer& count) {
  return pattern.rule().grid() ? cost_on_board(pattern, count) : cost_on_tiles(pattern, count);
}

/// Scans from generation `done` on, and counts in it those that have been visited.
void scan_on_tiles(const Pattern& pattern, Time count,
                   const std::function<void(Time, const Integer&)>& visit, Time& done) {
  const Kernel kernel = Access(pattern).jumper(pattern.rule()).kernel();
  Tiles tiles(kernel, pattern.generation() % 2 != 0, Detail::populations);
  {
    // Parts that cannot meet in the time are set side by side, however far apart they really are.
    const MemoryHold memory(4 * sizeof(Cell) * pattern.population().convert_to<std::size_t>());
    const std::int64_t gap = 2 * (count + Tiles::round_length);
    const auto islands = islands_of(pattern, gap);
    if (!islands) return;
    for (std::int64_t left = 0; const Island& island : *islands) {
      if (left > max_time) return;
      tiles.toggle(moved(island.cells, {left, 0}));
      left += box_of(island.cells).width() + gap;
    }
  }
  while (done < count) {
    check_stop();
    tiles.step_round();
    for (const std::int64_t population : tiles.populations()) {
      if (done < count) visit(done++, population);
    }
  }
}

/// Likewise.
void scan_on_board(const Pattern& pattern, Time count,
                   const std::function<void(Time, const Integer&)>& visit, Time& done) {
  const Grid grid = pattern.rule().grid().value_or(Grid{});
  const MemoryHold memory(static_cast<std::size_t>(Board::bytes_for(grid)));
  const Kernel kernel = Access(pattern).jumper(pattern.rule()).kernel();
  Board board(kernel, grid, Access(pattern).store(), Access(pattern).tree(pattern));
  for (bool odd = pattern.generation() % 2 != 0; done < count; odd = !odd) {
    check_stop();
    board.step(odd);
    visit(done++, board.population());
  }
}

}  // namespace

Integer scan_cost(const Pattern& pattern, const Integer& count) {
  return std::min(cost_on_tree(pattern, count),
                  flat_cost(pattern, count).value_or(cost_on_tree(pattern, count)));
}

void scan_populations(const Pattern& pattern, Time count,
                      const std::function<void(Time, const Integer&)>& visit) {
  if (count <= 0) return;
  visit(0, pattern.population());
  Time done = 1;
  if (const std::optional<Integer> cost = flat_cost(pattern, count);
      cost && *cost < cost_on_tree(pattern, count)) {
    try {
      (pattern.rule().grid() ? scan_on_board : scan_on_tiles)(pattern, count, visit, done);
    } catch (const MemoryError&) {  // NOLINT(bugprone-empty-catch): the tree takes less room.
    }
  }
  if (done == count) return;
  for (Pattern state = advanced(pattern, done - 1); done < count; ++done) {
    check_stop();
    state = advanced(state, 1);
    visit(done, state.population());
  }
}

}  // namespace hashlife
