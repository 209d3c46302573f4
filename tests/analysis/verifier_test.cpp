// False claims of every kind, each as near to a true one as it can be.
#include "analysis/proof/verifier.hpp"

#include "analysis/growth/figure_search.hpp"
#include "analysis/objects/recogniser.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "support/catch.hpp"

namespace hashlife::testing {
namespace {

bool verifies(const Claim& claim, const Pattern& start) {
  return Proof::verify(claim, start).has_value();
}

Ash ash_at(const Pattern& start, Time time) {
  const Cells cells = cells_of(start.advance(time));
  return {time,
          ObjectRecogniser(start.rule(), false).separate(cells, time, {32, 1 << 20, 9}).objects};
}

/// The figure that the pattern has, at about 2^time_log2, if these are its heads.
Figure figure_of(const Pattern& start, const Heads& heads, int time_log2 = 20) {
  return guess_figure(heads, {time_log2, time_log2 - 10}, Snapshots(start));
}

Pattern with_cell_changed(const Pattern& cells, const Point& where) {
  return cells ^ Pattern(cells.universe(), std::array{where});
}

}  // namespace

TEST_CASE("a repeat that is wrong by a cell, a generation or a far object is refused",
          "[analysis]") {
  const Pattern glider = pattern("bo$2bo$3o!");
  CHECK(verifies(Repeat{0, {4, 1, 1}}, glider));
  for (const Motion& wrong : {Motion{4, 1, 0}, Motion{4, 0, 0}, Motion{5, 1, 1}, Motion{2, 1, 1},
                              Motion{0, 0, 0}, Motion{-4, -1, -1}}) {
    CHECK_FALSE(verifies(Repeat{0, wrong}, glider));
  }
  CHECK_FALSE(
      verifies(Repeat{0, {4, 1, 1}}, glider | pattern("2o$2o!").shift(parse_count("1e30"), 0)));

  const Pattern diehard = builtin(Universe(), "diehard").pattern;
  CHECK(verifies(Repeat{130, {1, 0, 0}}, diehard));
  CHECK_FALSE(verifies(Repeat{129, {1, 0, 0}}, diehard));
}

TEST_CASE("a cycle on a board is refused if its start or its period is wrong", "[analysis]") {
  const Rule rule("B3/S23:T16,16");
  const Kernel kernel(rule.table());
  Board board(kernel, given(rule.grid()));
  const Cells tetromino{{0, 0}, {1, 0}, {2, 0}, {1, 1}};  // It is a traffic light from 9 on.
  CHECK(verify_cycle(9, 2, tetromino, board) == 20);
  for (const auto& [from, period] : {std::pair(8, 2), std::pair(10, 2), std::pair(9, 1)}) {
    CHECK_FALSE(verify_cycle(from, period, tetromino, board));
  }
}

TEST_CASE("ash that is wrong by a cell, a generation or a far object is refused", "[analysis]") {
  const Pattern seed = builtin(Universe(), "r-pentomino").pattern;
  const Ash ash = ash_at(seed, 1104);
  CHECK(verifies(ash, seed));
  CHECK_FALSE(verifies(Ash{1102, ash.objects}, seed));
  for (std::size_t i = 0; i < ash.objects.size(); ++i) {
    Ash wrong = ash;
    ++wrong.objects[i].origin.x;
    CHECK_FALSE(verifies(wrong, seed));
    wrong.objects.erase(wrong.objects.begin() + static_cast<std::ptrdiff_t>(i));
    CHECK_FALSE(verifies(wrong, seed));
  }
  const Pattern doomed = seed | pattern("2o$2o!").shift(1'000'000'008, 1'000'000'000);
  CHECK_FALSE(verifies(ash_at(doomed, 1104), doomed));

  // The cells are right, but they do not stay as the claim says.
  const Pattern row = pattern("3o!");
  const auto frozen = std::make_shared<const Species>(Cycle{{cells_of(row)}, {}});
  CHECK_FALSE(verifies(Ash{0, {{frozen, {}, 0}}}, row));
}

TEST_CASE("the verifier finds the lifespan itself, and false hints do not mislead it",
          "[analysis]") {
  const Pattern seed = builtin(Universe(), "r-pentomino").pattern;
  Ash ash = ash_at(seed, 2000);
  ash.coasts = {{8, 1600, {{32, 1 << 20, 9}}}};
  const Course course = given(Proof::verify(ash, seed)).course();
  CHECK((course.lifespan == 1103 && course.peak.population == 319 && course.peak.time == 821));
  ash.unsettled = 1500;
  CHECK_FALSE(verifies(ash, seed));
}

TEST_CASE("ash is refused in any order, if an oscillator hides a birth in one phase",
          "[analysis]") {
  // The block and the dot give birth to (0, 0), except while the blinker stands beside it.
  const Cells upright{{-1, -3}, {-1, -2}, {-1, -1}};
  const Cells level{{-2, -2}, {-1, -2}, {0, -2}};
  const std::array cycles{Cycle{{upright, level}, {}},
                          Cycle{{{{1, 0}, {2, 0}, {1, 1}, {2, 1}}}, {}}, Cycle{{{{-1, 1}}}, {}}};
  const Pattern start = pattern("x = 4, y = 5, rule = B3in/S023\no$o$o$2b2o$ob2o!").shift(-1, -3);
  REQUIRE_FALSE(start.advance(1).alive({0, 0}));
  REQUIRE(start.advance(2).alive({0, 0}));
  std::array<std::size_t, 3> order{0, 1, 2};
  do {
    Ash ash{0, {}};
    for (const std::size_t i : order) {
      ash.objects.push_back({std::make_shared<const Species>(cycles[i]), {}, 0});
    }
    CHECK_FALSE(verifies(ash, start));
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("a figure that is wrong by a cell, a generation or a far object is refused",
          "[analysis]") {
  const bool filler = GENERATE(false, true);
  const Pattern seed = builtin(Universe(), filler ? "spacefiller" : "gosper-glider-gun").pattern;
  const Figure figure =
      figure_of(seed, filler ? Heads{4, {{2, 0}, {0, 2}, {-2, 0}, {0, -2}, {0, 0}}}
                             : Heads{60, {{0, 0}, {15, 15}}});
  REQUIRE(verifies(figure, seed));
  CHECK(figure.order() == (filler ? 2 : 1));

  const auto refuses = [&](const auto& change) {
    Figure wrong = figure;
    change(wrong);
    return !verifies(wrong, seed);
  };
  for (std::size_t i = 0; i < figure.terms.size(); ++i) {
    CHECK(refuses([&](Figure& wrong) {
      wrong.terms[i].cells = with_cell_changed(wrong.terms[i].cells, {1, 2});
    }));
  }
  CHECK(refuses([](Figure& wrong) { ++wrong.period; }));
  CHECK(refuses([](Figure& wrong) { ++wrong.moves[1].x; }));
  CHECK(refuses([](Figure& wrong) { wrong.moves.push_back(wrong.moves[0]); }));
  CHECK(refuses([](Figure& wrong) { wrong.terms[0].corners.back() = 99; }));
  CHECK(refuses([](Figure& wrong) { wrong.stage = 9; }));
  CHECK_FALSE(verifies(figure, seed | pattern("2o$2o!").shift(parse_count("1e30"), 0)));
}

TEST_CASE("a figure whose ribbons or faces cancel is no proof of growth", "[analysis]") {
  const Pattern block = pattern("2o$2o!");
  Figure figure{1, 100'000, {{0, 0}, {1, 0}, {0, 1}}, {{{0}, block}}};
  REQUIRE(verifies(figure, block));
  const Figure::Term twice{GENERATE(values<std::vector<std::size_t>>({{0, 1}, {0, 1, 2}})), block};
  figure.terms.insert(figure.terms.end(), {twice, twice});
  CHECK_FALSE(verifies(figure, block));
}

TEST_CASE("a figure proves nothing beyond two states at range 1", "[analysis]") {
  const Pattern block = pattern("2o$2o!");
  const Figure figure{1, 100'000, {{0, 0}}, {{{0}, block}}};
  CHECK(verifies(figure, block.with_rule(Rule("LifeHistory"))));
  const Pattern still = block.with_rule(Rule(GENERATE("23/3/5", "R2,C0,M0,S3..3,B9..9,NM")));
  REQUIRE(still.advance(1) == still);
  CHECK_FALSE(verifies(figure, still));
}

TEST_CASE("a figure that is true for now, but not for ever, is refused", "[analysis]") {
  const Pattern gun = builtin(Universe(), "gosper-glider-gun").pattern;
  const Integer far = parse_count("1e30");
  const Pattern eater = pattern("2o$obo$2bo$2b2o!").shift(14 + far, far);
  Figure figure = figure_of(gun, {60, {{0, 0}, {15, 15}}});
  figure.terms.push_back({{0}, eater});
  Pattern rest = (gun | eater).advance(figure.time());
  for (const Figure::Term& term : figure.terms) {
    rest = rest ^ figure.draw(term, figure.stage);
  }
  REQUIRE(rest.empty());
  CHECK_FALSE(verifies(figure, gun | eater));
}

TEST_CASE("a figure whose lines cross, or pass through a corner, is not spread out", "[analysis]") {
  const Pattern cell = pattern("o!");
  const auto spread_out = [&](const std::vector<Cell>& moves,
                              const std::vector<std::vector<std::size_t>>& simplices) {
    Figure figure{8, parse_count("1e9"), moves, {}};
    for (const std::vector<std::size_t>& corners : simplices) {
      figure.terms.push_back({corners, cell});
    }
    return figure.is_spread_out();
  };
  const std::vector<Cell> square{{0, 0}, {4, 0}, {4, 4}, {0, 4}};
  CHECK(spread_out(square, {{0, 1, 2}, {0, 2, 3}}));
  CHECK_FALSE(spread_out(square, {{0, 2}, {1, 3}}));
  CHECK_FALSE(spread_out({{0, 0}, {4, 4}, {1, 1}}, {{0, 1}}));
  CHECK_FALSE(spread_out({{0, 0}, {4, 0}, {0, 4}, {1, 1}}, {{0, 1, 2}}));
  CHECK_FALSE(spread_out({{0, 0}, {9, 0}}, {{0, 1}}));
}

}  // namespace hashlife::testing
