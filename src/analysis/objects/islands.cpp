#include "analysis/objects/islands.hpp"

#include <algorithm>
#include <cassert>

#include "engine/pattern/listed_cells.hpp"

namespace hashlife {
namespace {

/// The cells on either side of each gap along one axis.
std::vector<Cells> cut_at_gaps(Cells cells, std::int64_t Cell::* axis, std::int64_t gap) {
  std::ranges::stable_sort(cells, {}, axis);
  std::vector<Cells> pieces(1);
  for (const Cell cell : cells) {
    if (!pieces.back().empty() && cell.*axis - pieces.back().back().*axis > gap) {
      pieces.emplace_back();
    }
    pieces.back().push_back(cell);
  }
  return pieces;
}

void add_islands(std::vector<Island>& islands, Cells all, const Point& origin, std::int64_t gap) {
  std::vector<Cells> pending;
  pending.push_back(std::move(all));
  while (!pending.empty()) {
    std::vector<Cells> pieces;
    pieces.push_back(std::move(pending.back()));
    pending.pop_back();
    for (const auto axis : {&Cell::x, &Cell::y}) {
      const Box box = box_of(pieces.front());
      if (pieces.size() > 1 || box.high.*axis - box.low.*axis <= gap) continue;
      pieces = cut_at_gaps(std::move(pieces.front()), axis, gap);
    }
    if (pieces.size() > 1) {
      std::ranges::move(pieces, std::back_inserter(pending));
      continue;
    }
    Cells& cells = pieces.front();
    if (!std::ranges::is_sorted(cells)) std::ranges::sort(cells);
    const Cell low = box_of(cells).low;
    islands.push_back(
        {{origin.x + low.x, origin.y + low.y}, moved(std::move(cells), Cell{} - low)});
  }
}

/// Cuts a pattern that is too wide to list in two. So few cells leave nearly every band empty.
std::optional<std::pair<Pattern, Pattern>> halves_of(const Pattern& pattern, const Rect& box,
                                                     std::int64_t gap) {
  const bool upright = box.width > box.height;
  const auto band = [&](const Integer& from, const Integer& breadth) {
    return pattern.crop(upright ? Rect{box.x + from, box.y, breadth, box.height}
                                : Rect{box.x, box.y + from, box.width, breadth});
  };
  for (int share = 16; share < 24; ++share) {
    const Integer cut = std::max(box.width, box.height) * share / 37;
    if (!band(cut, gap).empty()) continue;
    const Pattern first = band(0, cut);
    return std::pair(first, pattern - first);
  }
  return std::nullopt;
}

}  // namespace

Rect Island::box() const {
  const Box local = box_of(cells);
  return {origin.x, origin.y, local.width(), local.height()};
}

std::optional<std::vector<Island>> islands_of(const Pattern& pattern, std::int64_t gap) {
  assert(gap > 0);
  if (pattern.population() > max_listed_cells) return std::nullopt;
  std::vector<Island> islands;
  for (std::vector<Pattern> pending{pattern}; !pending.empty();) {
    const Pattern piece = pending.back();
    pending.pop_back();
    const std::optional<Rect> box = piece.bounding_box();
    if (!box) continue;
    if (std::max(box->width, box->height) < max_time) {
      add_islands(islands, states_of(piece, {box->x, box->y}), {box->x, box->y}, gap);
      continue;
    }
    const auto halves = halves_of(piece, *box, gap);
    if (!halves) return std::nullopt;
    pending.insert(pending.end(), {halves->first, halves->second});
  }
  return islands;
}

}  // namespace hashlife
