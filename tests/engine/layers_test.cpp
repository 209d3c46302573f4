// Steps in layers, against plain ones.
#include <set>

#include "base/numbers.hpp"
#include "engine/geometry/lane_set.hpp"
#include "engine/jumping/jump.hpp"
#include "engine/pattern/size_and_motion.hpp"
#include "support/busy.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {
namespace {

Universe universe_by(Method method) { return Universe({0, 1, method}); }

std::uint64_t passings_in(const Pattern& pattern) {
  return Access(pattern).jumper(pattern.rule()).passings();
}

/// A glider or a lightweight spaceship, flying some way.
class Flier {
 public:
  explicit Flier(const Pattern& ship)
      : ship_(ship), motion_(motion_between(ship, ship.advance(4), 4).value_or(Motion{})) {}

  static Flier any(const Universe& universe, Dice& dice) {
    const Pattern ship = builtin(universe, dice.chance(60) ? "glider" : "lwss").pattern;
    return Flier(ship.transform(static_cast<Symmetry>(dice.between(0, 7))));
  }

  [[nodiscard]] Flier reversed() const { return Flier(ship_.transform(Symmetry::rotate_180)); }

  /// The ship that passes the origin `aside` lanes away, after `delay` generations.
  [[nodiscard]] Pattern arriving(int delay, int aside) const {
    const int cycles = delay / 4 + 1;
    const bool flies_across = motion_.dy == 0;
    return ship_.advance(4 * cycles - delay)
        .shift((flies_across ? 0 : aside) - cycles * motion_.dx,
               (flies_across ? aside : 0) - cycles * motion_.dy)
        .with_generation(0);
  }

  [[nodiscard]] Pattern stream(Dice& dice, int count, int delay, int aside) const {
    Pattern ships = arriving(delay, aside);
    for (int i = 1; i < count; ++i) ships = ships | arriving(delay += dice.between(40, 200), aside);
    return ships;
  }

 private:
  Pattern ship_;
  Motion motion_;
};

/// Opposing streams that may touch, perhaps with a third across them, and some litter.
Pattern traffic(const Universe& universe, Dice& dice) {
  const Flier flier = Flier::any(universe, dice);
  const auto delay = [&] { return dice.between(0, dice.chance(30) ? 6000 : 600); };
  Pattern all = flier.stream(dice, dice.between(1, 60), delay(), 0);
  all = all | flier.reversed().stream(dice, dice.between(1, 60), delay(), dice.between(-40, 40));
  if (dice.chance(30)) all = all | Flier::any(universe, dice).stream(dice, 2, delay() + 2000, 0);
  for (int left = dice.between(-3, 3); left > 0; --left) {
    all = all |
          pattern_of(universe, dice.soup(dice.between(-60, 60), dice.between(-60, 60), 3, 2, 70));
  }
  return all.shift(dice.between(-3000, 3000), dice.between(-3000, 3000));
}

Pattern long_streams(const Universe& universe, int count) {
  Dice dice(5);
  const Flier flier(builtin(universe, "glider").pattern);
  const Pattern one_way = flier.stream(dice, count, 0, 0);
  return one_way | flier.reversed().stream(dice, count, 0, 40);
}

}  // namespace

TEST_CASE("a set of lanes never forgets one", "[engine]") {
  Dice dice(2);
  int apart = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::array<LaneSet, 2> sets;
    std::array<std::set<int>, 2> lanes;
    const int ranges = dice.between(1, 12);
    for (std::size_t k = 0; k < 2; ++k) {
      for (int i = 0; i < ranges; ++i) {
        const int first = dice.between(-300, 300);
        const int last = first + dice.between(0, 4);
        const int offset = dice.between(-9, 9);
        LaneSet one;
        one.add(first, last);
        sets[k].add(one, offset);
        for (int lane = first; lane <= last; ++lane) lanes[k].insert(lane + offset);
      }
    }
    const bool near = std::ranges::any_of(lanes[0], [&](int lane) {
      return lanes[1].lower_bound(lane - 4) != lanes[1].upper_bound(lane + 4);
    });
    CAPTURE(trial);
    if (near || ranges <= 7) CHECK(sets[0].is_near(sets[1], 4) == near);
    apart += near ? 0 : 1;
  }
  CHECK(apart > 50);
}

TEST_CASE("two ships meet or miss in layers as they do plainly, on every near lane", "[engine]") {
  const Universe plain = universe_by(Method::plain);
  const Universe layered = universe_by(Method::streams);
  for (const char* const name : {"glider", "lwss"}) {
    for (const Symmetry turn : {Symmetry::identity, Symmetry::rotate_90}) {
      const Flier flier(builtin(plain, name).pattern.transform(turn));
      const Flier other = flier.reversed();
      for (int aside = -14; aside <= 14; ++aside) {
        for (int delay = 1000; delay < 1008; ++delay) {
          CAPTURE(name, turn, aside, delay);
          const Pattern pair = flier.arriving(1100, 0) | other.arriving(delay, aside);
          CHECK(pair.copy_to(layered).advance(1280) == pair.advance(1280));
        }
      }
    }
  }
  CHECK(Access(layered).jumper(Rule()).passings() > 100);
  CHECK(Access(plain).jumper(Rule()).passings() == 0);
}

TEST_CASE("layers do not change the result, with any threads, memory or count",
          "[engine][threads]") {
  Dice dice(3);
  std::uint64_t passings = 0;
  std::uint64_t collections = 0;
  for (int trial = 0; trial < 18; ++trial) {
    const Pattern start = traffic(universe_by(Method::plain), dice);
    const unsigned threads = std::array{1U, 2U, 5U}[static_cast<std::size_t>(trial % 3)];
    const std::size_t memory = trial % 2 == 0 ? 0 : Store::min_limit_bytes;
    const Universe universe = busy_universe(memory, threads, Method::streams);
    const int first = dice.between(0, 3000);
    const int second = dice.between(0, 6000);
    CAPTURE(trial, first, second);
    const Pattern halfway = start.copy_to(universe).advance(first);
    CHECK(halfway == start.advance(first));
    CHECK(halfway.advance(second) == start.advance(first + second));
    passings += passings_in(halfway);
    collections += universe.usage().collections;
  }
  CHECK(passings > 100);
  CHECK(collections > 10);
}

TEST_CASE("layers do not change the result in other rules, or far from the origin", "[engine]") {
  Dice dice(4);
  const Universe plain = universe_by(Method::plain);
  const Universe layered = universe_by(Method::streams);
  for (const char* const name :
       {"B36/S23", "B38/S238", "B3/S2-i34q", "B0123478/S01234678", "B01245/S0125"}) {
    CAPTURE(name);
    const Pattern start = traffic(plain, dice).with_rule(Rule(name));
    const int generations = Rule(name).table()[0] ? 130 : 1500;
    CHECK(start.copy_to(layered).advance(generations) == start.advance(generations));
  }
  const Pattern far = long_streams(plain, 9).shift(power_of_two(400), -power_of_two(300) - 77);
  CHECK(far.copy_to(layered).advance(power_of_two(90) + 5) == far.advance(power_of_two(90) + 5));
}

TEST_CASE("layers are chosen for opposing streams, and for nothing else", "[engine][slow]") {
  const Pattern streams = long_streams(universe_by(Method::automatic), 400);
  const Pattern plain = streams.copy_to(universe_by(Method::plain));
  // With no rival, since a trial of tiles can put the choice off.
  const auto bytes_to_jump = [](const Pattern& start) {
    const Access access(start);
    const std::size_t before = access.store().used_bytes();
    Root tree(access.store(), access.tree(start));
    Root backward(access.store(), {});
    jump(access.jumper(start.rule()), tree, backward, 1 << 16, false, {});
    return access.store().used_bytes() - before;
  };
  CHECK(2 * bytes_to_jump(streams) < bytes_to_jump(plain));
  CHECK(passings_in(streams) > 0);
  CHECK(streams.advance(1 << 16) == plain.advance(1 << 16));

  for (const char* const name : {"ark1", "lidka", "puffer-train"}) {
    CAPTURE(name);
    CHECK(passings_in(builtin(universe_by(Method::automatic), name).pattern.advance(100'000)) == 0);
  }
}

}  // namespace hashlife::testing
