#include "viewer/cells.hpp"

#include <algorithm>
#include <vector>

#include "hashlife/drawing.hpp"
#include "hashlife/error.hpp"

namespace hashlife::viewer {
namespace {

Rect live_box_of(const Pattern& pattern) { return pattern.bounding_box().value_or(Rect{}); }

/// A live cell on each side of the bounding box; none for an empty pattern.
std::vector<Point> outermost_cells(const Pattern& pattern) {
  if (pattern.empty()) return {};
  const auto [x, y, width, height] = live_box_of(pattern);
  std::vector<Point> cells;
  for (const Rect& side : {Rect{x, y, 1, height}, Rect{x + width - 1, y, 1, height},
                           Rect{x, y, width, 1}, Rect{x, y + height - 1, width, 1}}) {
    const Rect touching = live_box_of(pattern.crop(side));
    cells.push_back({touching.x, touching.y});
  }
  return cells;
}

/// The cells of the lit pixel nearest to the raster's middle.
std::optional<Rect> middlemost_pixel(const Raster& raster) {
  std::optional<Rect> nearest;
  int least = std::numeric_limits<int>::max();
  const Integer side = Integer(1) << raster.level;
  for (int i = 0; i < raster.width * raster.height; ++i) {
    const int x = i % raster.width;
    const int y = i / raster.width;
    const int right = x - raster.width / 2;
    const int down = y - raster.height / 2;
    const int distance = right * right + down * down;
    if (raster.shades[static_cast<std::size_t>(i)] == 0 || distance >= least) continue;
    least = distance;
    nearest = Rect{raster.corner.x + x * side, raster.corner.y + y * side, side, side};
  }
  return nearest;
}

}  // namespace

Rect box_of(const Pattern& pattern) { return pattern.extent().value_or(Rect{}); }

bool surely_same(const Pattern& a, const Pattern& b) {
  const auto marked = [](const Pattern& pattern) {
    return pattern.rule().has_marks() && pattern.state_counts().size() > 2;
  };
  return a == b && !marked(a) && !marked(b);
}

bool loses_states(const Pattern& before, const Pattern& after) {
  return before.rule().states() > 2 && before.state_counts().size() > after.state_counts().size();
}

Pattern forced_into(const Pattern& pattern, const Rule& rule) {
  if (pattern.rule().states() == 2 || pattern.rule().has_marks() ||
      std::ssize(pattern.state_counts()) <= rule.states()) {
    return pattern.with_rule(rule);
  }
  return Pattern(pattern.universe(), {}, rule)
      .with_state(pattern, 1)
      .with_generation(pattern.generation());
}

bool fits_grid(const Pattern& pattern) {
  return !pattern.rule().grid() || within_grid(pattern).extent() == pattern.extent();
}

Pattern within_grid(const Pattern& pattern) {
  return pattern.rule().grid() ? pattern.crop(fitted_area(pattern)) : pattern;
}

std::optional<Pattern> under_rule(const Pattern& pattern, const Rule& rule) {
  Pattern in_place = pattern.with_rule(rule);
  if (fits_grid(in_place)) return in_place;
  const Rect box = box_of(pattern);
  Pattern centred = in_place.shift(-box.x - box.width / 2, -box.y - box.height / 2);
  if (fits_grid(centred)) return centred;
  return std::nullopt;
}

Pattern at_origin(const Pattern& pattern) {
  const Rect box = box_of(pattern);
  return pattern.shift(-box.x, -box.y);
}

Symmetry parse_turn(std::string_view name) {
  if (name == "right") return Symmetry::rotate_90;
  if (name == "left") return Symmetry::rotate_270;
  if (name == "flip-x") return Symmetry::flip_x;
  if (name == "flip-y") return Symmetry::flip_y;
  throw InputError("a turn is right, left, flip-x or flip-y");
}

Region turned(const Region& region, Symmetry symmetry) {
  const Rect& from = region.area;
  const std::array<Point, 2> corners{
      {{from.x, from.y}, {from.x + from.width - 1, from.y + from.height - 1}}};
  const Rect image = box_of(Pattern(region.cells.universe(), corners).transform(symmetry));
  // Division rounds towards zero, so the next quarter turn makes up for this one's half cell.
  const Rect to{from.x + (from.width - image.width) / 2, from.y + (from.height - image.height) / 2,
                image.width, image.height};
  return {region.cells.transform(symmetry).shift(to.x - image.x, to.y - image.y), to};
}

std::optional<Point> cell_aimed_at(const Pattern& pattern, const Point& spot, int level,
                                   int reach) {
  const Integer radius = Integer(reach) << level;
  const Rect around{spot.x - 2 * radius, spot.y - 2 * radius, 4 * radius + 1, 4 * radius + 1};
  const Pattern nearby = pattern.crop(around);
  const auto distance = [&](const Point& cell) -> Integer {
    return std::max<Integer>(abs(cell.x - spot.x), abs(cell.y - spot.y));
  };

  // Whatever only passes through has its outermost cells on the border, which is out of reach.
  const std::vector<Point> ends = outermost_cells(nearby);
  const auto end = std::ranges::min_element(ends, {}, distance);
  if (end != ends.end() && distance(*end) <= radius) return *end;

  const int side = 4 * reach + 1;
  const auto pixel = middlemost_pixel(rasterise(nearby, {around.x, around.y}, level, side, side));
  if (!pixel) return std::nullopt;
  return outermost_cells(nearby.crop(*pixel)).at(0);
}

}  // namespace hashlife::viewer
