#include "engine/quadtree/cell_lists.hpp"

#include "engine/quadtree/scan.hpp"

namespace hashlife {

Cells cells_of(const Store& store, Tree tree, const Point& origin) {
  Cells cells;
  for_each_run(store, tree, origin, [&](const Run& run) {
    for (std::int64_t i = 0; i < run.length; ++i) cells.push_back({run.x + i, run.y});
  });
  return cells;
}

Tree tree_of(Store& store, const Cells& cells, const Point& origin) {
  if (cells.empty()) return {};
  const Cell low = box_of(cells).low;
  TreeBuilder builder(store, {origin.x + low.x, origin.y + low.y});
  for (const Cell cell : cells) builder.add({cell.y - low.y, cell.x - low.x, 1});
  return builder.finish();
}

}  // namespace hashlife
