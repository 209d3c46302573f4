#include "search/candidates/shapes.hpp"

#include <algorithm>

#include "analysis/objects/apgcode.hpp"
#include "base/strings.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/lists/cell_stepper.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "engine/rules/neighbourhood.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

Cells normalised(Cells cells, Symmetry symmetry) {
  if (cells.empty()) return cells;
  cells = turned(std::move(cells), symmetry);
  const Cell low = box_of(cells).low;
  return moved(std::move(cells), Cell{} - low);
}

bool is_canonical(const Cells& cells, const std::vector<Symmetry>& symmetries, Cell limit) {
  return std::ranges::none_of(symmetries, [&](Symmetry symmetry) {
    const Cells image = normalised(cells, symmetry);
    const Box box = box_of(image);
    return image < cells && box.width() <= limit.x && box.height() <= limit.y;
  });
}

void check_searchable(const Rule& rule) {
  if (!CellStepper::serves(rule) && !rule.has_marks()) {
    throw InputError(
        "a search takes rules of two states, Generations, and Larger than Life on squares, but "
        "not " +
        quote(rule.name()));
  }
  rule.check_runs();
}

Cells searchable_cells(const Pattern& pattern, const Rule& rule) {
  check_searchable(pattern.rule());
  if (without_idle_marks(pattern).rule().has_marks()) {
    throw InputError("a search cannot take cells of state 6, which kill their neighbours");
  }
  constexpr std::int64_t most_cells = 1'000'000;
  constexpr std::int64_t longest_side = 1'000'000'000;
  const Rect box = pattern.bounding_box().value_or(Rect{});
  const Point origin = rule.grid() ? Point{} : Point{box.x, box.y};
  if (pattern.population() > most_cells ||
      std::max<Integer>({box.width, box.height, abs(box.x - origin.x), abs(box.y - origin.y)}) >
          longest_side) {
    throw InputError("a search takes patterns of up to 1,000,000 cells, 10^9 across");
  }
  if (strobes(rule.table()) && pattern.generation() % 2 != 0) {
    throw InputError("under " + rule.name() + ", a search takes only even generations");
  }
  if (listed_size(pattern) > 8 * most_cells) {
    throw InputError("a search takes patterns whose states add up to at most 8,000,000");
  }
  Cells cells = states_of(pattern, origin);
  const Box grid = cells_of_grid(rule);
  if (!std::ranges::all_of(cells, [&](Cell cell) { return grid.meets({cell, cell}); })) {
    throw InputError("live cells lie outside the grid of " + rule.name());
  }
  return cells;
}

Box cells_of_grid(const Rule& rule) {
  const Grid grid = rule.grid().value_or(Grid{});
  const Cell size{grid.width == 0 ? max_time : grid.width,
                  grid.height == 0 ? max_time : grid.height};
  const Cell low{-(size.x / 2), -(size.y / 2)};
  return {low, low + size - Cell{1, 1}};
}

}  // namespace hashlife
