#include <algorithm>

#include "base/strings.hpp"
#include "engine/rules/notation.hpp"

namespace hashlife {
namespace {

/// In the order of Grid::Shape.
constexpr std::string_view shape_letters = "PTKCS";
/// Golly's limit, so that it can read whatever we write.
constexpr std::int64_t max_grid_side = 2'000'000'000;

struct Edge {
  std::int64_t length = 0;
  std::int64_t shift = 0;
  bool twisted = false;
};

/// Such as 30, 30+7 or 30*+1.
Edge parse_edge(std::string_view text) {
  const std::size_t end = std::min(text.find_first_of("*+-"), text.size());
  const std::string_view digits = trim(text.substr(0, end));
  std::string_view rest = text.substr(end);
  Edge edge;
  edge.twisted = rest.starts_with('*');
  if (edge.twisted) rest.remove_prefix(1);
  const bool signed_rest = rest.starts_with('+') || rest.starts_with('-');
  const auto shift = signed_rest ? parse_int64(rest) : std::nullopt;
  if ((!digits.empty() && !all_digits(digits)) || (!rest.empty() && !shift)) {
    throw BadRule("expected a grid such as :T64,64");
  }
  edge.length = digits.empty() ? 0 : parse_int64(digits).value_or(max_grid_side + 1);
  if (edge.length > max_grid_side) throw BadRule("a grid's side can be at most 2,000,000,000");
  // A shift by whole sides is none.
  edge.shift = edge.length == 0 ? shift.value_or(0) : shift.value_or(0) % edge.length;
  return edge;
}

void check_joins(Grid::Shape shape, const Edge& across, const Edge& down) {
  const bool klein = shape == Grid::Shape::klein_bottle;
  const bool torus = shape == Grid::Shape::torus;
  const bool shifted = across.shift != 0 || down.shift != 0;
  if ((across.length == 0 || down.length == 0) &&
      (shifted || (!torus && shape != Grid::Shape::plane))) {
    throw BadRule("only a plane or an unshifted torus can have an unbounded side");
  }
  if ((across.twisted || down.twisted) && (!klein || across.twisted == down.twisted)) {
    throw BadRule("a * belongs on one side of a Klein bottle");
  }
  if (shifted && ((!torus && !klein) || (across.shift != 0 && down.shift != 0))) {
    throw BadRule("a shift belongs on one side of a torus or Klein bottle");
  }
  if (klein && shifted && (across.twisted ? across : down).shift == 0) {
    throw BadRule("a Klein bottle can be shifted only on its twisted side");
  }
  if (shape == Grid::Shape::sphere && across.length != down.length) {
    throw BadRule("a sphere's sides must be equal");
  }
}

std::string edge_name(std::int64_t length, bool twisted, std::int64_t shift) {
  return std::to_string(length) + (twisted ? "*" : "") + (shift > 0 ? "+" : "") +
         (shift != 0 ? std::to_string(shift) : "");
}

}  // namespace

std::optional<Grid> parse_grid(std::string_view text) {
  const std::size_t letter =
      text.empty() ? std::string::npos : to_lower(shape_letters).find(to_lower(text.front()));
  if (letter == std::string::npos) throw BadRule("a grid starts with P, T, K, C or S");
  const std::vector<std::string_view> sides = split(text.substr(1), ',');
  if (sides.size() > 2) throw BadRule("a grid has two sides");
  const Edge across = parse_edge(sides[0]);
  const bool square = sides.size() == 1 || sides[1].empty();
  const Edge down = square ? Edge{across.length} : parse_edge(sides[1]);

  Grid grid{static_cast<Grid::Shape>(letter), across.length, down.length};
  check_joins(grid.shape, across, down);
  if (grid.width == 0 && grid.height == 0) return std::nullopt;
  if (grid.shape == Grid::Shape::klein_bottle) {
    grid.mirror_x = across.twisted;
    grid.mirror_y = !across.twisted;
    // As in Golly, any shift acts as 1 on a side of even length, and as none on an odd one.
    grid.shift_x = across.shift != 0 && grid.width % 2 == 0 ? 1 : 0;
    grid.shift_y = down.shift != 0 && grid.height % 2 == 0 ? 1 : 0;
  } else if (grid.shape == Grid::Shape::cross_surface) {
    grid.mirror_x = grid.mirror_y = true;
  } else {
    grid.shift_x = across.shift;
    grid.shift_y = down.shift;
  }
  return grid;
}

std::string grid_name(const Grid& grid) {
  const bool klein = grid.shape == Grid::Shape::klein_bottle;
  std::string name(1, shape_letters[static_cast<std::size_t>(grid.shape)]);
  name += edge_name(grid.width, klein && grid.mirror_x, grid.shift_x);
  if (grid.shape == Grid::Shape::sphere) return name;
  return name + "," + edge_name(grid.height, klein && grid.mirror_y, grid.shift_y);
}

}  // namespace hashlife
