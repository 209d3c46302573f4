#include "engine/handover/handover_policy.hpp"
#include "engine/handover/novelty_meter.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "hashlife/series.hpp"
#include "support/busy.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {
namespace {

using Handover = HandoverPolicy::Verdict;
using PolicySeconds = HandoverPolicy::Seconds;

std::vector<Sample> samples_of(const Pattern& start, const SeriesOptions& options) {
  std::vector<Sample> samples;
  series(start, options, [&](const Sample& sample) { samples.push_back(sample); });
  return samples;
}

double novelty_after(const Pattern& start, int rounds) {
  const Kernel kernel(start.rule().table());
  Tiles tiles(kernel, false, Detail::none);
  tiles.toggle(cells_of(start));
  NoveltyMeter meter;
  for (int round = 0; round < rounds; ++round) {
    tiles.step_round();
    meter.see_round(tiles);
  }
  return meter.share();
}

/// A trial after the tree has done 256 generations in 10 ms.
Handover try_tiles(HandoverPolicy& policy, double tiles_seconds, double novelty, double remaining) {
  policy.after_tree({256, PolicySeconds(0.01)});
  REQUIRE(policy.until_trial().count() <= 0);
  std::ignore = policy.begin_trial();
  return policy.after_tiles({512, PolicySeconds(2 * tiles_seconds)}, {novelty, 1000, remaining});
}

}  // namespace

TEST_CASE("tiles agree with the naive stepper in any rule, place and parity", "[engine]") {
  Dice dice(40);
  for (int trial = 0; trial < 24; ++trial) {
    const Rule rule = trial % 3 == 0 ? Rule() : dice.any_rule();
    const CellSet cells = dice.scatter();
    const int generations = dice.between(32, 60);
    const int from = dice.between(0, 1);
    const Integer far = trial % 4 == 0 ? (Integer(1) << 80) + dice.between(0, 99) : Integer(0);
    CAPTURE(trial, rule.name(), generations, from);
    const Pattern start = pattern_of(Universe({0, 1, Method::flat}), cells, rule);
    const Pattern later = start.with_generation(from).shift(far, -far).advance(generations);
    CHECK(cell_set(later.shift(-far, far)) == naive_advance(cells, rule, generations, from));
  }
}

TEST_CASE("engines may change at any generation, with threads and little memory",
          "[engine][threads]") {
  Dice dice(41);
  for (const char* const name : {"B3/S23", "B34/S34", "B3/S2-i34q", "B0123478/S01234678"}) {
    const Pattern start = pattern_of(Universe({0, 1, Method::plain}),
                                     dice.soup(-300, -200, 520, 480, 30), Rule(name));
    Pattern state = start;
    for (int leg = 0; leg < 6; ++leg) {
      const Method method = std::array{Method::flat, Method::automatic,
                                       Method::plain}[static_cast<std::size_t>(leg % 3)];
      // The least is too little for these tiles, and the next runs out as they spread.
      const std::size_t memory = std::array<std::size_t, 3>{
          tiny_memory, 400 << 10, 0}[static_cast<std::size_t>(dice.between(0, 2))];
      const auto threads = static_cast<unsigned>(dice.between(1, 4));
      state = state.copy_to(busy_universe(memory, threads, method)).advance(dice.between(1, 130));
    }
    CAPTURE(name, state.generation());
    CHECK(state == start.advance(state.generation()));
  }
}

TEST_CASE("a flat run is stopped at a true generation, and skips a pattern at rest", "[engine]") {
  const Universe flat({0, 2, Method::flat});
  const Pattern start = pattern_of(flat, Dice(42).soup(0, 0, 64, 64, 50), Rule("B34/S34"));
  std::atomic<bool> interrupt = false;
  Control control{&interrupt};
  control.progress = [&](const Integer& /*done*/) { interrupt = true; };
  const Pattern stopped = start.advance(1'000'000'000, control);
  REQUIRE(stopped.generation() > 0);
  REQUIRE(stopped.generation() < 1000);
  CHECK(stopped == start.copy_to(Universe({0, 1, Method::plain})).advance(stopped.generation()));

  const Pattern blinker = pattern_of(flat, {{0, 0}, {1, 0}, {2, 0}});
  CHECK(cell_set(blinker.advance((Integer(1) << 70) + 1)) == CellSet{{1, -1}, {1, 0}, {1, 1}});
}

TEST_CASE("a series is the same on tiles as on the tree", "[engine][threads]") {
  Dice dice(43);
  for (int trial = 0; trial < 8; ++trial) {
    const Rule rule = trial % 2 == 0 ? Rule() : dice.any_rule();
    const CellSet cells = trial < 2 ? dice.soup(-250, -250, 500, 500, 30) : dice.scatter();
    const SeriesOptions options{dice.between(20, trial % 2 == 0 && trial > 0 ? 900 : 70),
                                trial < 6 ? 1 : dice.between(2, 20)};
    CAPTURE(trial, rule.name(), options.generations, options.every);
    const auto by = [&](Method method, unsigned threads) {
      return samples_of(pattern_of(Universe({0, threads, method}), cells, rule), options);
    };
    const std::vector<Sample> expected = by(Method::plain, 1);
    CHECK(by(Method::flat, 3) == expected);
    CHECK(by(Method::automatic, 1) == expected);
  }
}

TEST_CASE("an analysis still jumps far when the flat method is forced", "[engine]") {
  const Pattern gun = builtin(Universe({0, 1, Method::flat}), "gosper-glider-gun").pattern;
  CHECK(analyse(gun).verdict == Verdict::grows);
}

TEST_CASE("chaos is novel, and a gun's stream is not", "[engine]") {
  const Universe universe;
  CHECK(novelty_after(pattern_of(universe, Dice(44).soup(0, 0, 400, 400, 50)), 64) > 0.5);
  CHECK(novelty_after(builtin(universe, "gosper-glider-gun").pattern.advance(9000), 64) < 0.05);
}

TEST_CASE("tiles keep chaos, and give back what repeats or what they are slower at", "[engine]") {
  HandoverPolicy slower(Method::automatic);
  CHECK(try_tiles(slower, 0.05, 1, 1e4) == Handover::leave);
  CHECK(slower.until_trial().count() > 0);

  HandoverPolicy far(Method::automatic);
  CHECK(try_tiles(far, 0.001, 0, 1e9) == Handover::leave);

  HandoverPolicy breeder(Method::automatic);
  CHECK(try_tiles(breeder, 0.001, 0.5, 1e12) == Handover::leave);

  HandoverPolicy near(Method::automatic);
  CHECK(try_tiles(near, 0.001, 0, 400) == Handover::stay);

  HandoverPolicy chaos(Method::automatic);
  CHECK(try_tiles(chaos, 0.001, 1, 1e9) == Handover::stay);
  CHECK(chaos.after_tiles({512, PolicySeconds(0.002)}, {1, 1000, 1e9}) == Handover::stay);
  CHECK(chaos.after_tiles({512, PolicySeconds(0.002)}, {0, 1000, 1e9}) == Handover::leave);

  HandoverPolicy ant(Method::automatic);
  ant.after_tree({1e6, PolicySeconds(1)});
  std::ignore = ant.begin_trial();
  CHECK(ant.after_tiles({40, PolicySeconds(1e-4)}, {1, 10, 1e7}) == Handover::on_trial);
  CHECK(ant.after_tiles({512, PolicySeconds(1e-4)}, {1, 10, 1e7}) == Handover::stay);

  HandoverPolicy forced(Method::flat);
  CHECK(try_tiles(forced, 0.02, 0, 1e9) == Handover::stay);
  HandoverPolicy plain(Method::plain);
  plain.after_tree({1, PolicySeconds(1000)});
  CHECK(plain.until_trial().count() > 0);
}

}  // namespace hashlife::testing
