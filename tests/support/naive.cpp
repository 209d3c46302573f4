#include "support/naive.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

namespace hashlife::testing {
namespace {

std::int64_t modulo(std::int64_t value, std::int64_t side) { return (value % side + side) % side; }

/// The cell of the grid that (x, y) stands for, counting from its corner; nothing beyond a wall.
std::optional<Position> joined(const Grid& grid, std::int64_t x, std::int64_t y) {
  const std::int64_t w = grid.width;
  const std::int64_t h = grid.height;
  const bool off_side = w != 0 && (x < 0 || x >= w);
  const bool off_end = h != 0 && (y < 0 || y >= h);
  if (!off_side && !off_end) return Position{x, y};
  if (grid.shape == Grid::Shape::plane) return std::nullopt;
  if (grid.shape == Grid::Shape::sphere) {
    const Position nearest{std::clamp<std::int64_t>(x, 0, w - 1),
                           std::clamp<std::int64_t>(y, 0, h - 1)};
    return off_side && off_end ? nearest : Position{nearest.second, nearest.first};
  }
  if (off_end && (grid.shift_y == 0 || !off_side)) {
    const std::int64_t turn = y < 0 ? -1 : 1;
    x = grid.mirror_x ? w - 1 - x - grid.shift_x : x + turn * grid.shift_x;
    return joined(grid, x, y - turn * h);
  }
  const std::int64_t turn = x < 0 ? -1 : 1;
  y = grid.mirror_y ? h - 1 - y - grid.shift_y : y + turn * grid.shift_y;
  return joined(grid, x - turn * w, grid.shift_y != 0 ? modulo(y, h) : y);
}

/// The cells, with the copies of them that lie just outside the grid.
CellSet with_border(const CellSet& cells, const Grid& grid) {
  const std::int64_t left = -(grid.width / 2);
  const std::int64_t top = -(grid.height / 2);
  // Joins pair the same few coordinates, mirrored or shifted, so only those need trying.
  std::set<std::int64_t> along;
  for (const auto& [x, y] : cells) {
    for (const std::int64_t at : {x - left, y - top}) {
      for (const std::int64_t side : {grid.width, grid.height}) {
        for (const std::int64_t shift : {grid.shift_x, grid.shift_y}) {
          along.insert({at, side - 1 - at - shift, at + shift, at - shift});
          if (side != 0) {
            along.insert(
                {modulo(at + shift, side), modulo(at - shift, side), modulo(-2 - at, side)});
          }
        }
      }
    }
  }
  along.insert({-1, grid.width, grid.height});
  CellSet bordered = cells;
  const auto copy = [&](std::int64_t x, std::int64_t y) {
    if ((grid.width != 0 && (x < -1 || x > grid.width)) ||
        (grid.height != 0 && (y < -1 || y > grid.height))) {
      return;
    }
    const std::optional<Position> twin = joined(grid, x, y);
    if (twin && cells.contains({twin->first + left, twin->second + top})) {
      bordered.insert({x + left, y + top});
    }
  };
  for (const std::int64_t at : along) {
    for (const std::int64_t x : {std::int64_t{-1}, grid.width}) copy(x, at);
    for (const std::int64_t y : {std::int64_t{-1}, grid.height}) copy(at, y);
  }
  return bordered;
}

bool inside(const Grid& grid, Position cell) {
  const auto within = [](std::int64_t at, std::int64_t side) {
    return side == 0 || (at >= -(side / 2) && at < side - side / 2);
  };
  return within(cell.first, grid.width) && within(cell.second, grid.height);
}

}  // namespace

CellSet naive_advance(CellSet cells, const Rule& rule, int generations, int from) {
  const Rule::Table& table = rule.table();
  const std::optional<Grid>& grid = rule.grid();
  // The cells are those that differ from the background, which B0 brings to life.
  const auto background = [&](int generation) {
    return table[0] && (table[511] || generation % 2 != 0);
  };
  for (int generation = from; generation < from + generations; ++generation) {
    std::vector<std::pair<Position, unsigned>> seen;
    for (const auto& [x, y] : grid ? with_border(cells, *grid) : cells) {
      for (int i = 0; i < 9; ++i) seen.push_back({{x + i % 3 - 1, y + i / 3 - 1}, 1U << i});
    }
    std::ranges::sort(seen);
    cells.clear();
    for (std::size_t i = 0; i < seen.size();) {
      const Position cell = seen[i].first;
      unsigned neighbourhood = background(generation) ? 511 : 0;
      for (; i < seen.size() && seen[i].first == cell; ++i) neighbourhood ^= seen[i].second;
      if (table[neighbourhood] != background(generation + 1) && (!grid || inside(*grid, cell))) {
        cells.insert(cells.end(), cell);
      }
    }
  }
  return cells;
}

CellSet cell_set(const Pattern& pattern) {
  CellSet cells;
  pattern.for_each_cell(pattern.bounding_box().value_or(Rect{}), [&](const Point& cell) {
    cells.insert({cell.x.convert_to<std::int64_t>(), cell.y.convert_to<std::int64_t>()});
  });
  return cells;
}

Pattern pattern_of(const Universe& universe, const CellSet& cells, const Rule& rule) {
  std::vector<Point> points;
  for (const auto& [x, y] : cells) points.push_back({x, y});
  return Pattern(universe, points, rule);
}

int Dice::between(int low, int high) {
  return low + static_cast<int>(generator_() % static_cast<unsigned>(high - low + 1));
}

CellSet Dice::soup(int x, int y, int width, int height, int percent) {
  CellSet cells;
  for (int i = 0; i < width * height; ++i) {
    if (chance(percent)) cells.insert({x + i % width, y + i / width});
  }
  return cells;
}

CellSet Dice::scatter() {
  CellSet cells;
  for (int parts = between(1, 3); parts > 0; --parts) {
    const int x = between(-150, 150);
    const int y = between(-150, 150);
    const int width = between(1, 30);
    const int height = between(1, 30);
    cells.merge(soup(x, y, width, height, between(15, 70)));
  }
  return cells;
}

std::string Dice::counts(char lowest, char highest, int percent) {
  std::string digits;
  for (char digit = lowest; digit <= highest; ++digit) {
    if (chance(percent)) digits += digit;
  }
  return digits;
}

Rule Dice::plain_rule() {
  const std::string birth = counts(chance(15) ? '1' : '3', '8', 45);
  return Rule("B" + birth + "/S" + counts('0', '8', 45));
}

Rule Dice::any_rule() {
  const auto half = [&](char highest) { return counts('0', highest, 40); };
  const auto lettered = [&] {
    std::string text;
    for (const char* shapes :
         {"2aceikn", "3aceijknqry", "4aceijknqrtwyz", "5aceijknqry", "6aceikn"}) {
      text += {shapes[0], shapes[1 + between(0, 1)]};
      for (const char* letter = shapes + 3; *letter != 0; ++letter) {
        text += chance(40) ? std::string(1, *letter) : "";
      }
    }
    return text;
  };
  std::string text = "B";
  switch (between(0, 4)) {
    case 0: text += half('8'); return Rule(text + "/S" + half('8'));
    case 1: text += half('6'); return Rule(text + "/S" + half('6') + "H");
    case 2: text += half('4'); return Rule(text + "/S" + half('4') + "V");
    case 3: text += lettered(); return Rule(text + "/S" + lettered());
    default: break;
  }
  text = "MAP";
  for (int i = 0; i < 85; ++i) text += "AABCEIQgDFGJKMRSUYhikow+/"[between(0, 24)];
  return Rule(text + (chance(50) ? "A" : "w"));
}

}  // namespace hashlife::testing
