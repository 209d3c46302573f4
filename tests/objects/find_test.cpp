#include "support/shapes.hpp"

namespace hashlife::testing {
namespace {

std::set<CellSet> naive_matches(const CellSet& cells, const std::set<CellSet>& forms) {
  std::set<CellSet> matches;
  for (const CellSet& form : forms) {
    for (const auto& [x, y] : cells) {
      CellSet tried = placed_at(form, x, y - form.begin()->second);
      if (cells_near(cells, tried, 1) == tried) matches.insert(std::move(tried));
    }
  }
  return matches;
}

/// The cells that a match stands for, by its position, phase and symmetry alone.
CellSet cells_of_match(const Match& match, const CellSet& needle, const Rule& rule) {
  const CellSet phase = naive_advance(needle, rule, static_cast<int>(match.phase));
  return placed_at(image_under(phase, match.symmetry), small(match.position.x),
                   small(match.position.y));
}

TEST_CASE("find agrees with brute force, and counts each match once", "[objects]") {
  const Rule rule(GENERATE("B3/S23", "B36/S23", "B3/S2-i34q"));
  const Universe universe;
  Dice dice(18);
  std::size_t total = 0;
  for (int round = 0; round < 4; ++round) {
    const Pattern soup = aged_soup(dice, universe, rule);
    const CellSet cells = cell_set(soup);
    for (const char* const text : {"2o$2o!", "3o!", "bo$2bo$3o!", "o!", "2o2$o!", "2ob2o$2ob2o!"}) {
      const CellSet needle = cell_set(parse(universe, text).pattern);
      for (const bool exact : {false, true}) {
        CAPTURE(rule.name(), round, text, exact);
        const Matches matches = given(find_matches(pattern_of(universe, needle), soup, {exact}));
        const std::set<CellSet> expected = naive_matches(
            cells, exact ? std::set<CellSet>{needle}
                         : all_forms(needle, rule, static_cast<int>(matches.period().value_or(1))));
        std::multiset<CellSet> found;
        matches.for_each([&](const Match& match) {
          found.insert(cells_of_match(match, needle, rule));
          return true;
        });
        CHECK(std::ranges::equal(found, expected));
        CHECK(matches.count() == expected.size());
        total += expected.size();
      }
    }
  }
  CHECK(total > 50);
}

TEST_CASE("a replacement is advanced, turned and moved as the needle was", "[objects]") {
  const Universe universe;
  Dice dice(19);
  const CellSet glider = cell_set(parse(universe, "bo$2bo$3o!").pattern);
  // A block behind the glider, far enough to reach into other nodes, shows where it came from.
  const CellSet block{{-50, -41}, {-50, -40}, {-49, -41}, {-49, -40}};
  int replaced = 0;
  for (int round = 0; round < 6; ++round) {
    const Pattern soup = aged_soup(dice, universe, Rule());
    const Matches matches = given(find_matches(pattern_of(universe, glider), soup));
    CellSet expected = cell_set(soup);
    CellSet added;
    matches.for_each([&](const Match& match) {
      const CellSet there = cells_of_match(match, glider, Rule());
      const CellSet here =
          image_under(naive_advance(glider, Rule(), static_cast<int>(match.phase)), match.symmetry);
      for (const Position& cell : there) expected.erase(cell);
      for (const auto& [x, y] : image_under(block, match.symmetry)) {
        added.insert({x + there.begin()->first - here.begin()->first,
                      y + there.begin()->second - here.begin()->second});
      }
      return ++replaced != 0;
    });
    expected.merge(added);
    CHECK(cell_set(given(matches.replaced_by(pattern_of(universe, block)))) == expected);
    CHECK(given(matches.replaced_by(pattern_of(universe, glider))) == soup);
  }
  CHECK(replaced > 10);
}

TEST_CASE("find counts 10^29 gliders, and takes them all away", "[objects]") {
  const Universe universe;
  const Pattern gun = builtin(universe, "gosper-glider-gun").pattern;
  const Pattern late = gun.advance(parse_count("3e30"));
  const Matches gliders = given(find_matches(builtin(universe, "glider").pattern, late));
  CHECK(gliders.count() == parse_count("1e29"));
  CHECK(given(gliders.replaced_by(Pattern(universe))) == gun);
}

}  // namespace
}  // namespace hashlife::testing
