#include "base/limits.hpp"
#include "hashlife/limits.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {
namespace {

template <class Map>
CellSet mapped(const CellSet& cells, const Map& map) {
  CellSet images;
  for (const auto& [x, y] : cells) images.insert(map(x, y));
  return images;
}

template <class Keep>
CellSet filtered(CellSet cells, const Keep& keep) {
  std::erase_if(cells, [&](Position cell) { return !keep(cell); });
  return cells;
}

}  // namespace

TEST_CASE("measurements agree with a set of cells", "[engine]") {
  Dice dice(3);
  for (int trial = 0; trial < 60; ++trial) {
    CellSet cells = dice.scatter();
    cells.insert({dice.between(-99, 99), dice.between(-99, 99)});
    const Pattern made = pattern_of(Universe(), cells);
    CHECK(made.population() == cells.size());
    const auto [top, bottom] = std::ranges::minmax(cells, {}, &Position::second);
    const std::int64_t left = cells.begin()->first;
    CHECK(made.bounding_box() ==
          Rect{left, top.second, cells.rbegin()->first - left + 1, bottom.second - top.second + 1});
    const auto agrees = [&](Position cell) {
      return made.alive({cell.first, cell.second}) &&
             made.alive({cell.first + 1, cell.second - 1}) ==
                 cells.contains({cell.first + 1, cell.second - 1});
    };
    CHECK(std::ranges::all_of(cells, agrees));
    CHECK_FALSE(made.alive({parse_count("2^70"), 0}));
  }
}

TEST_CASE("shifts, symmetries and crops agree with a set of cells", "[engine]") {
  Dice dice(4);
  for (int trial = 0; trial < 40; ++trial) {
    const CellSet cells = dice.scatter();
    const Universe universe;
    const Pattern made = pattern_of(universe, cells);
    const auto check_map = [&](const Pattern& result, const auto& map) {
      CHECK(result == pattern_of(universe, mapped(cells, map)));
    };
    const std::int64_t dx =
        std::int64_t{dice.between(-300, 300)} * (std::int64_t{1} << dice.between(0, 40));
    const std::int64_t dy =
        std::int64_t{dice.between(-3, 3)} * (std::int64_t{1} << dice.between(0, 8));
    check_map(made.shift(dx, dy), [&](auto x, auto y) { return Position{x + dx, y + dy}; });
    for (std::size_t i = 0; i < all_symmetries.size(); ++i) {
      check_map(made.transform(all_symmetries[i]), [&](auto x, auto y) {
        return std::array<Position, 8>{
            {{x, y}, {-x, y}, {x, -y}, {-x, -y}, {y, x}, {-y, x}, {y, -x}, {-y, -x}}}[i];
      });
    }
    const Rect area{dice.between(-160, 50), dice.between(-160, 50), dice.between(0, 300),
                    dice.between(0, 300)};
    const CellSet within = filtered(cells, [&](Position cell) {
      return cell.first >= area.x && cell.first < area.x + area.width && cell.second >= area.y &&
             cell.second < area.y + area.height;
    });
    CHECK(made.crop(area) == pattern_of(universe, within));
    std::size_t visits = 0;
    made.for_each_cell(area, [&](const Point& cell) { visits += made.alive(cell) ? 1U : 0U; });
    CHECK(visits == within.size());
  }
}

TEST_CASE("set operations agree with a set of cells, across universes too", "[engine]") {
  Dice dice(5);
  for (int trial = 0; trial < 40; ++trial) {
    CellSet a = dice.scatter();
    CellSet b = dice.scatter();
    a.merge(dice.soup(-20, -20, 40, 40, 50));
    b.merge(dice.soup(-10, -30, 40, 40, 50));
    CellSet both = a;
    both.insert(b.begin(), b.end());
    const Universe universe;
    const Pattern left = pattern_of(universe, a);
    const Pattern right = pattern_of(trial % 2 == 0 ? universe : Universe(), b);
    CHECK(cell_set(left | right) == both);
    CHECK(cell_set(left & right) == filtered(a, [&](Position cell) { return b.contains(cell); }));
    CHECK(cell_set(left - right) == filtered(a, [&](Position cell) { return !b.contains(cell); }));
    CHECK((left ^ right) == ((left - right) | (right - left)));
    CHECK(left != right);
  }
}

TEST_CASE("operations on a vast pattern take no time and lose no digits", "[engine]") {
  Pattern field = pattern("2o$2o!");
  for (Integer side = 4; side < parse_count("2^80"); side *= 2) {
    field = field | field.shift(side, 0);
    field = field | field.shift(0, side);
  }
  const Integer side = parse_count("2^80");
  CHECK(field.population() == side * side / 4);
  const Pattern moved = field.shift(-12345, 777).transform(Symmetry::anti_transpose);
  CHECK(moved.population() == side * side / 4);
  CHECK(moved.advance(parse_count("1e40")) == moved);
  CHECK(field.crop({1, 0, side, 1}).population() == side / 2 - 1);
}

TEST_CASE("an empty pattern stays empty", "[engine]") {
  const Pattern nothing{Universe()};
  CHECK(nothing.empty());
  CHECK(nothing.population() == 0);
  CHECK_FALSE(nothing.bounding_box());
  CHECK(nothing.advance(parse_count("1e100")).generation() == parse_count("1e100"));
  CHECK(nothing.shift(5, 5) == pattern("o!").advance(1));
}

TEST_CASE("counts are read in every spelling, and nothing else is", "[engine]") {
  for (const char* const text :
       {"1000000", "1,000,000", "1_000_000", "1e6", "1E6", "10^6", "100e4", "01000000"}) {
    CHECK(parse_count(text) == 1'000'000);
  }
  CHECK(parse_count("010") == 10);
  CHECK(parse_count("2^100") == Integer(1) << 100);
  for (const char* const text : {"", "-5", "+5", "1.5", "12abc", "1,5", "1e", "e5", "2^-1", "1 000",
                                 "0x10", "_1", "2^2^2", "9^99999999999", "1e40000"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parse_count(text), InputError);
  }
}

TEST_CASE("a random pattern is fixed by its seed", "[engine]") {
  const Universe universe;
  CHECK(to_text(random_pattern(universe, 8, 3, 0.5, "1")) ==
        "x = 8, y = 3, rule = B3/S23\n2b4o$bo3b3o$ob2o3bo!\n");
  CHECK(random_pattern(universe, 70, 9, 0.5, "1") != random_pattern(universe, 70, 9, 0.5, "2"));
  CHECK(random_pattern(universe, 70, 9, 1, "1").population() == 630);
  CHECK(abs(random_pattern(universe, 500, 200, 0.3, "1").population() - 30'000) < 600);
  CHECK_THROWS_AS(random_pattern(universe, 5, 5, 1.5, "1"), InputError);
}

TEST_CASE("whole-tree operations and readers stop within Limits", "[engine]") {
  const Pattern soup = random_pattern(Universe(), 2500, 2500, 0.5, "a");
  const std::string text = to_text(soup);
  const std::atomic<bool> interrupt = true;
  const Control control{&interrupt};
  {
    const Limits limits(control);
    CHECK_THROWS_AS(soup.shift(1, 1), Stopped);
    CHECK_THROWS_AS(to_text(soup), Stopped);
    CHECK_THROWS_AS(parse(soup.universe(), text), Stopped);
  }
  CHECK(soup.shift(1, 1).shift(-1, -1) == parse(soup.universe(), text).pattern);
}

TEST_CASE("a random pattern can be stopped, however few cells it has", "[engine]") {
  const std::atomic<bool> interrupt = true;
  const Limits limits({&interrupt});
  CHECK_THROWS_AS(random_pattern(Universe(), 1000, 1000, 0, ""), Stopped);
}

}  // namespace hashlife::testing
