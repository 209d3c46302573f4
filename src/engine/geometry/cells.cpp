#include "engine/geometry/cells.hpp"

#include <algorithm>
#include <cassert>

namespace hashlife {

Box Box::joined(const Box& other) const {
  return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
          {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
}

Box box_of(std::span<const Cell> cells) {
  assert(!cells.empty());
  Box box{cells.front(), cells.front()};
  for (const Cell cell : cells) box = box.joined({cell, cell});
  return box;
}

Cells moved(Cells cells, Cell by) {
  for (Cell& cell : cells) cell = cell + by;
  return cells;
}

std::optional<Cell> offset_between(const Cells& from, const Cells& to) {
  if (from.size() != to.size()) return std::nullopt;
  const Cell offset = from.empty() ? Cell{} : to.front() - from.front();
  if (!std::ranges::equal(from, to, [&](Cell a, Cell b) { return a + offset == b; })) {
    return std::nullopt;
  }
  return offset;
}

}  // namespace hashlife
