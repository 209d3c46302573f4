#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {
namespace {

/// Soups in the corners and the middle of each edge, where the joins are.
CellSet edge_soups(Dice& dice, const Grid& grid) {
  const auto places = [](std::int64_t side) {
    const auto length = static_cast<int>(side == 0 ? 40 : side);
    const int size = std::min(length, 7);
    return std::pair{std::array{-(length / 2), -(size / 2), length - length / 2 - size}, size};
  };
  const auto [xs, width] = places(grid.width);
  const auto [ys, height] = places(grid.height);
  CellSet cells;
  for (const int x : xs) {
    for (const int y : ys) cells.merge(dice.soup(x, y, width, height, 35));
  }
  return cells;
}

}  // namespace

TEST_CASE("every kind of grid agrees with the naive stepper", "[engine]") {
  // The small ones run as bitmaps and the large ones as trees.
  const std::string suffix =
      GENERATE("T31,20", "T1,1", "T2,9", "T62,8", "T63,9", "T125,17", "T30+7,20", "T130-62,11",
               "T20,30-4", "P24,20", "P124,3", "K40*,20", "K21,20*", "K70*+1,9", "K9,20*+1",
               "C40,21", "S30", "S65", "T0,20", "T9,0", "T0,1", "P0,12", "T100000,70001",
               "T100000+3,9000", "T9000,100000-2", "P50001,50000", "K90000*,8000", "K8000,90000*+1",
               "C70001,70000", "S60000", "T2000000000,2000000000", "T3000000,5");
  Dice dice(suffix.size() + static_cast<unsigned char>(suffix.back()));
  for (const Rule& transitions : {Rule(), dice.any_rule()}) {
    const Rule rule(transitions.name() + ":" + suffix);
    const CellSet cells = edge_soups(dice, rule.grid().value_or(Grid{}));
    const int generations = transitions == Rule() ? dice.between(30, 50) : dice.between(5, 12);
    CAPTURE(rule.name(), generations);
    const Pattern start = pattern_of(Universe(), cells, rule);
    CHECK(cell_set(start.advance(1).advance(generations - 1)) ==
          naive_advance(cells, rule, generations));
  }
}

TEST_CASE("a grid that has entered a cycle jumps to any generation", "[engine]") {
  const Pattern glider = pattern("bo$2bo$3o!");
  const Integer far = parse_count("1e18");
  // A glider goes once round a torus of side n in 4n generations.
  for (const int side : {10, 512, 100'003, 1'999'999'999}) {
    const Pattern start = glider.with_rule(Rule("B3/S23:T" + std::to_string(side)));
    const Integer lap = Integer(4) * side;
    CAPTURE(side);
    CHECK(start.advance(far / lap * lap + 4) == glider.shift(1, 1));
  }
  const Pattern tube = pattern("x = 0, y = 0, rule = B3/S23:T0,16\n5$bo$2bo$3o!");
  CHECK(tube.advance(64 * far) == tube.shift(16 * far, 0));
  // It ends as a block in the corner.
  CHECK(glider.with_rule(Rule("B3/S23:P1000000,1000000")).advance(far).bounding_box() ==
        Rect{499'998, 499'998, 2, 2});
}

TEST_CASE("cells outside the grid are refused", "[engine]") {
  const Pattern outside = pattern("3o!").shift(50, 0).with_rule(Rule("B3/S23:T20,20"));
  CHECK(has(message_of([&] { std::ignore = outside.advance(1); }), "outside the grid"));
}

}  // namespace hashlife::testing
