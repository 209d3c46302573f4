// Patterns of many states at rest: their rules' names, their marks, and their files.
#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/states.hpp"

namespace hashlife::testing {

TEST_CASE("Generations is read in each of its spellings", "[engine]") {
  for (const char* const text : {"345/2/4", "B2/S345/4", "b2/s345/c4", "B2/S345/G4", "B2S345G4",
                                 "g4b2s345", "S345/B2/C4", "345_2_4", "Star Wars"}) {
    CHECK(Rule(text).name() == "345/2/4");
  }
  CHECK(Rule("B2/S34H/5").name() == "34/2/5H");
  CHECK(Rule("12/2-a/3:T9,9").name() == "12/2-a/3:T9,9");
  CHECK(Rule("23/3/3") != Rule());
  for (const char* const text : {"23/3/257", "23/3/1", "23/03/4"}) {
    CHECK_THROWS_AS(Rule(text), InputError);
  }
}

TEST_CASE("marks go along with the cells, and count only where they are asked for", "[engine]") {
  const Pattern marked = read_states("LifeHistory", "ABC$DEF!");
  CHECK(marked.rule() == Rule());
  CHECK(marked.rule().name() == "B3/S23");
  CHECK(marked == read_states("Life", "obo$bo!"));
  CHECK(marked.population() == 3);
  CHECK(marked.state_counts() == std::vector<Integer>{0, 1, 1, 1, 1, 1, 1});
  CHECK(marked.transform(Symmetry::flip_x).shift(100, 0).state({98, 1}) == 6);
  CHECK(marked.crop({1, 0, 1, 1}).extent() == Rect{1, 0, 1, 1});
  CHECK(marked.with_rule(Rule()).state_counts() == std::vector<Integer>{0, 3});
  CHECK(marked.with_rule(Rule("LifeSuper")).advance(1).state_counts() ==
        marked.advance(1).state_counts());

  const Pattern other = read_states("LifeHistory", "DAE$2B!");
  const auto runs = [](const Pattern& pattern) {
    const std::string text = to_text(pattern);
    return text.substr(text.rfind("History\n") + 8);
  };
  CHECK(runs(marked | other) == "2AE$BEF!\n");
  CHECK(runs(marked - other) == "A$.EF!\n");
  CHECK(runs(marked & other) == ".BC$D!\n");
  CHECK(runs(marked ^ other) == "2A$BEF!\n");
  CHECK_THROWS_AS(read_states("23/3/5", "D!").with_rule(Rule("23/3/4")), InputError);
}

TEST_CASE("every state survives each format that holds states", "[engine]") {
  Dice dice(25);
  for (const char* const name :
       {"LifeHistory", "B36/S23Super", "/2/3", "1/1/256:T41,44", "Unheard"}) {
    const Rule rule = read_states(name, "A!").rule();
    const Pattern pattern =
        pattern_of_map(Universe(), random_states(dice, rule.states(), 41), rule);
    for (const Format format : {Format::rle, Format::macrocell, Format::mcell}) {
      CAPTURE(name, format_name(format));
      Pattern again = parse(Universe(), to_text(pattern, {format})).pattern;
      if (format == Format::mcell) {
        const Rect from = again.extent().value_or(Rect{});
        again = again.shift(-20 - from.x, -20 - from.y);
      }
      CHECK(to_text(again) == to_text(pattern));
      CHECK(again.state_counts() == pattern.state_counts());
    }
  }
}

TEST_CASE("a pattern of any rule serves as a mask", "[engine]") {
  const Pattern mask = pattern("x = 3, y = 1, rule = 345/2/4\nABC!");
  const Pattern row =
      pattern(GENERATE("x = 4, y = 1, rule = /2/3\n4A!", "x = 4, y = 1, rule = LifeHistory\n4A!"));
  CHECK((row - mask).population() == 1);
  CHECK((row & mask).population() == 3);
}

}  // namespace hashlife::testing
