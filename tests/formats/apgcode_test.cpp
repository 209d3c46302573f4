#include "hashlife/error.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {
namespace {

std::string listed_code(const Pattern& object) {
  const Analysis analysis = analyse_untimed(object);
  const std::vector<CensusEntry> census = analysis.census.value_or(std::vector<CensusEntry>());
  return census.size() == 1 ? census.front().apgcode : "(not one object)";
}

/// A still life that cannot be taken apart: a boat that is longer by `length`.
Pattern long_boat(int length) {
  CellSet cells{{0, 0}};
  for (int i = 0; i < length + 2; ++i) cells.insert({{i + 1, i}, {i, i + 1}});
  cells.insert({length + 2, length + 2});
  return pattern_of(Universe(), cells, Rule());
}

}  // namespace

TEST_CASE("an object's name is read as its apgcode", "[formats]") {
  const Universe universe;
  CHECK(load(universe, "Long Boat").pattern == load(universe, "xs7_25ac").pattern);
  CHECK_THROWS_AS(load(universe, "long goat"), InputError);
}

TEST_CASE("an object is listed in full up to lifelib's limit", "[formats]") {
  // Bill Gosper's centinal is 52x17.
  const std::string centinal =
      "xp100_178cyao8gy0ccy0g8oyac871zye1m31y5322z0g8oyae972xooy079dyao8gz23yzy532";
  CHECK(listed_code(pattern(centinal)) == centinal);
  // (198 + 2)^2 is 40,000.
  CHECK(long_boat(195).bounding_box() == Rect{0, 0, 198, 198});
  CHECK(listed_code(long_boat(195)).starts_with("xs396_"));
  CHECK(listed_code(long_boat(196)) == "ov_s398");
  CHECK(to_text(long_boat(196), {Format::apgcode}).starts_with("xs398_"));
}

TEST_CASE("a hexagonal object has one code in all twelve orientations", "[formats]") {
  Dice dice(15);
  const Rule still("B/S012345H");
  for (int trial = 0; trial < 20; ++trial) {
    const CellSet soup = dice.soup(0, 0, 7, 9, 30);
    CellSet cells = naive_advance(soup, still, 1);
    const std::string code = to_text(pattern_of(Universe(), cells, still), {Format::apgcode});
    for (int turn = 0; turn < 12; ++turn) {
      CellSet next;
      for (const auto& [x, y] : cells) {
        next.insert(turn == 6 ? CellSet::value_type{y, x} : CellSet::value_type{x - y, x});
      }
      cells = next;
      CHECK(to_text(pattern_of(Universe(), cells, still), {Format::apgcode}) == code);
    }
  }
}

}  // namespace hashlife::testing
