// Advancing by whole periods at once.
#include <thread>

#include "base/numbers.hpp"
#include "engine/pattern/advance.hpp"
#include "hashlife/series.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {
namespace {

/// Tiles might finish a jump before it has looked for a period.
Universe on_the_tree() { return Universe({0, 0, Method::plain}); }

/// Advances as if each of the first steps were slow, which is what makes a jump look for periods.
Pattern advance_slowly(const Pattern& start, const Integer& generations, int slow_steps = 20) {
  return advance_by_waypoints(start, generations, {}, [&](const auto& /*so_far*/) {
    if (!Access(start).orbit(start) && slow_steps-- > 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds(270));
    }
    return true;
  });
}

Pattern every_generation(const Pattern& start, const Integer& generations) {
  return jump_by_waypoints(start, generations, JumpFor::library, {});
}

/// A ship of period 10, and a diehard beside it that lasts for 130 generations.
Pattern late_ship(const Universe& universe) {
  return builtin(universe, "copperhead").pattern |
         builtin(universe, "diehard").pattern.shift(99, 0);
}

}  // namespace

TEST_CASE("a pattern that repeats is advanced by a remainder and a shift", "[engine]") {
  const Universe universe = on_the_tree();
  const Pattern strobing =
      pattern_of(universe, {{0, 0}, {1, 0}, {0, 1}, {1, 1}}, Rule("B01245/S0125"));
  for (const Pattern& start :
       {late_ship(universe).with_generation(77), strobing.with_generation(1)}) {
    CAPTURE(start.rule().name());
    const Integer far = power_of_two(300) + 12345;
    const Pattern end = advance_slowly(start, far);
    REQUIRE(Access(start).orbit(start));
    CHECK(end == every_generation(start, far));
    CHECK(end.generation() == start.generation() + far);

    // Both ends remember, for every count, before the cycle and in it.
    Dice dice(6);
    for (int trial = 0; trial < 60; ++trial) {
      const Pattern& from = trial % 3 == 0 ? end : start;
      const Integer count = dice.between(0, 400) + (trial % 2 == 0 ? 0 : power_of_two(trial));
      CAPTURE(trial, count);
      Integer reported = 0;
      const Pattern later = from.advance(count, {.progress = [&](const Integer& done) {
                                           CHECK((reported <= done && done <= count));
                                           reported = done;
                                         }});
      CHECK(later == every_generation(from, count));
      CHECK(later.generation() == from.generation() + count);
    }

    // What is made from a pattern has a future of its own.
    const Pattern other = start.with_rule(Rule("B3/S12"));
    CHECK(!Access(other).orbit(other));

    std::vector<Sample> samples;
    const SeriesOptions options{.generations = far, .every = far / 3 + 1};
    CHECK(series(start, options, [&](const Sample& sample) { samples.push_back(sample); }));
    REQUIRE(samples.size() == 4);
    for (const Sample& sample : samples) {
      CHECK(sample.bounding_box == every_generation(start, sample.generation).bounding_box());
    }
  }
}

TEST_CASE("a pattern that only seems to repeat is not skipped", "[engine]") {
  // Its box and population stand still for four million generations, until the glider arrives.
  const Universe universe = on_the_tree();
  const Pattern block = pattern_of(universe, {{0, 0}, {1, 0}, {0, 1}, {1, 1}});
  const Pattern start =
      block.shift(-9, -9) | block.shift(1 << 20, 1 << 20) | builtin(universe, "glider").pattern;
  const Integer far = power_of_two(200);
  CHECK(advance_slowly(start, far, 3) == every_generation(start, far));
}

}  // namespace hashlife::testing
