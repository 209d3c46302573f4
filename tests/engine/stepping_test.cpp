#include <cstdlib>
#include <thread>

#include "engine/kernels/block_stepper.hpp"
#include "engine/kernels/row_optimiser.hpp"
#include "engine/pattern/engine.hpp"
#include "support/busy.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {
namespace {

/// With a flag such as -march=native, the copies for lesser instruction sets are not compiled.
#ifdef __SSE4_2__
constexpr bool raised_baseline = true;
#else
constexpr bool raised_baseline = false;
#endif

Pattern gun(const Universe& universe) { return builtin(universe, "gosper-glider-gun").pattern; }

}  // namespace

TEST_CASE("every SIMD target agrees with the naive stepper, in every family of rules", "[engine]") {
  Dice dice(0);
  using enum InstructionSet;
  unsetenv("HASHLIFE_SIMD");  // NOLINT(concurrency-mt-unsafe): no other thread runs.
  const InstructionSet best = best_instruction_set();
  // The last that runs is the processor's best, so this leaves the setting as it would be.
  for (const auto& named :
       {std::pair{"baseline", baseline}, {"sse4", sse4}, {"avx2", avx2}, {"avx512", avx512}}) {
    const std::string target = named.first;
    if (named.second > best) {
      WARN("this processor cannot test " << target);
      continue;
    }
    setenv("HASHLIFE_SIMD", target.c_str(), 1);  // NOLINT(concurrency-mt-unsafe): as above.
    CHECK(analyse(builtin(Universe(), "acorn").pattern).lifespan == 5206);
    for (int trial = 0; trial < 18; ++trial) {
      const Rule rule = std::array{Rule(), dice.plain_rule(),
                                   dice.any_rule()}[static_cast<std::size_t>(trial % 3)];
      const CellSet cells = dice.scatter();
      const int generations = dice.between(0, trial % 3 == 0 ? 300 : 40);
      const int from = dice.between(0, 1);
      CAPTURE(target, trial, rule.name(), generations, from);
      const Pattern start = pattern_of(Universe(), cells, rule).with_generation(from);
      CHECK(cell_set(start.advance(generations)) == naive_advance(cells, rule, generations, from));
      const InstructionSet used = Access(start).jumper(rule).kernel().dispatched_instruction_set();
      CHECK((used == named.second || (raised_baseline && used > named.second)));
    }
  }
}

TEST_CASE("threads and collections do not change the result", "[engine][threads]") {
  Dice dice(1);
  for (int trial = 0; trial < 3; ++trial) {
    const Rule rule(trial == 2 ? "B36/S23" : "B3/S23");
    const CellSet cells = dice.soup(-40, -70, 120, 120, 35);
    const int generations = dice.between(500, 700);
    const Pattern expected = pattern_of(Universe(), naive_advance(cells, rule, generations), rule);
    const CellSet large = dice.soup(-99, -99, 300, 300, 35);
    const Pattern much_later = pattern_of(Universe({0, 1}), large, rule).advance(3000);
    for (const unsigned threads : {1U, 2U, 8U}) {
      for (const std::size_t memory : {std::size_t{0}, tiny_memory}) {
        CAPTURE(trial, threads, memory);
        const Universe universe = busy_universe(memory, threads);
        const Pattern start = pattern_of(universe, cells, rule);
        CHECK(start.advance(generations) == expected);
        CHECK(pattern_of(universe, large, rule).advance(3000) == much_later);
        CHECK(cell_set(start) == cells);
        if (memory == 0) continue;
        CHECK(universe.usage().collections >= 5);
        CHECK(universe.usage().memory_bytes <= memory);
      }
    }
  }
}

TEST_CASE("the table for blocks agrees with the naive stepper, in every family of rules",
          "[engine]") {
  Dice dice(13);
  for (int trial = 0; trial < 60; ++trial) {
    const Rule rule = dice.any_rule();
    const CellSet cells = dice.soup(0, 0, 16, 16, dice.between(5, 95));
    CAPTURE(trial, rule.name());
    BlockGroup group{};
    for (const auto& [x, y] : cells) {
      group[static_cast<std::size_t>(x / 8 * 2 + y / 8)] |= Block{1} << (y % 8 * 8 + x % 8);
    }
    Block centre = 0;
    for (const auto& [x, y] : naive_advance(cells, rule, BlockStepper::generations)) {
      if (x >= 4 && x < 12 && y >= 4 && y < 12) centre |= Block{1} << ((y - 4) * 8 + x - 4);
    }
    CHECK(BlockStepper(rule.table()).centre_of(group) == centre);
  }
}

TEST_CASE("the memo of blocks agrees with the circuit, in ash, in chaos and when tiny",
          "[engine]") {
  Dice dice(12);
  setenv("HASHLIFE_SIMD", "avx2", 1);  // NOLINT(concurrency-mt-unsafe): AVX-512 needs no memo.
  for (const char* const name :
       {"B2-a/S12", "B3/S2-i34q", "B34/S34", "B0123478/S01234678", "B01/S4V"}) {
    const CellSet cells = dice.soup(-70, -70, 150, 150, 40);
    // Steps of under 16 generations never use the memo.
    Pattern expected = pattern_of(Universe(), cells, Rule(name));
    for (int i = 0; i < 40; ++i) expected = expected.advance(8);
    for (const std::size_t memory : {std::size_t{0}, 2 * tiny_memory}) {
      CAPTURE(name, memory);
      CHECK(pattern_of(Universe({memory, 1}), cells, Rule(name)).advance(320) == expected);
    }
  }
  unsetenv("HASHLIFE_SIMD");  // NOLINT(concurrency-mt-unsafe): no other thread runs.
}

TEST_CASE("a compiled circuit agrees with the portable path", "[engine]") {
  Dice dice(14);
  for (int trial = 0; trial < 100; ++trial) {
    const Rule rule = dice.any_rule();
    std::array<Leaf, 4> leaves{};
    for (const auto& [x, y] : dice.soup(0, 0, 64, 64, dice.between(5, 95))) {
      leaves[static_cast<std::size_t>(y / 32 * 2 + x / 32)]
          .rows[static_cast<std::size_t>(y % 32)] |= 1U << (x % 32);
    }
    const int generations = dice.between(1, Kernel::max_generations);
    const auto centre = [&](const Kernel& kernel) {
      Leaf result{};
      kernel.advance_centre({leaves.data(), &leaves[1], &leaves[2], &leaves[3]}, generations,
                            trial % 2 == 1, result);
      return result.rows;
    };
    const Kernel portable(rule.table(), InstructionSet::baseline);
    CHECK((raised_baseline || portable.compiled(false) == nullptr));
    for (const InstructionSet set : {InstructionSet::avx2, InstructionSet::avx512}) {
      CAPTURE(trial, rule.name(), set);
      if (set <= best_instruction_set()) {
        CHECK(centre(Kernel(rule.table(), set)) == centre(portable));
      }
    }
  }
}

TEST_CASE("a shortened circuit agrees with the portable path", "[engine]") {
  Dice dice(15);
  for (int trial = 0; trial < 10; ++trial) {
    const Rule rule = trial == 0 ? Rule("B/S") : dice.any_rule();
    const Kernel kernel(rule.table(), std::min(best_instruction_set(), InstructionSet::avx2));
    kernel.note_rows(std::size_t{1} << 40);
    // Rows of counters hold every neighbourhood.
    std::vector<std::uint64_t> rows(std::size_t{3} * 512 + 2 * Kernel::max_lanes);
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = (y / 3 >> y % 3 * 3 & 7) << 1;
    const auto middles = [&](const Kernel& used, bool odd) {
      std::vector<std::uint64_t> next(std::size_t{3} * 512);
      used.step_rows(&rows[1], next.data(), next.size(), odd);
      for (std::uint64_t& row : next) row &= 4;
      return next;
    };
    CAPTURE(rule.name());
    const Kernel portable(rule.table(), InstructionSet::baseline);
    for (const bool odd : {false, true}) CHECK(middles(kernel, odd) == middles(portable, odd));
  }
}

TEST_CASE("an isotropic rule's program is shortened by a quarter or more", "[engine]") {
  const auto program = row_program(synthesise(Rule("B3/S2-i34q").table()), false);
  CHECK(4 * shortened(program).size() <= 3 * program.size());
}

TEST_CASE("threads that rebuild a large index together lose no node", "[engine][threads]") {
  // These tables are large enough to be shared out, both as they grow and after collections.
  const auto run = [](const Universe& universe) {
    return builtin(universe, "ark2").pattern.advance(100'000);
  };
  const Pattern expected = run(Universe({0, 1, Method::plain}));
  for (const std::size_t memory : {std::size_t{0}, std::size_t{3} << 20}) {
    const Universe universe =
        memory == 0 ? Universe({0, 7, Method::plain}) : busy_universe(memory, 7);
    CHECK(run(universe) == expected);
    CHECK((universe.usage().collections > 0) == (memory != 0));
  }
}

TEST_CASE("advancing by a and then by b is advancing by a + b", "[engine]") {
  Dice dice(2);
  const Universe universe;  // Shared, so that results of other rules and counts are lying about.
  for (int trial = 0; trial < 40; ++trial) {
    const bool life = trial % 2 == 0;
    const Rule rule = life ? Rule() : dice.any_rule();
    const Integer a =
        life ? Integer(dice.between(0, 99999)) << dice.between(0, 70) : dice.between(0, 90);
    const Integer b =
        life ? Integer(dice.between(0, 99999)) << dice.between(0, 70) : dice.between(0, 90);
    const Pattern start = pattern_of(universe, dice.soup(-5, -5, 12, 12, 40), rule);
    CAPTURE(trial, rule.name(), a, b);
    const Pattern twice = start.advance(a).advance(b);
    CHECK(twice == start.copy_to(Universe()).advance(a + b));
    CHECK(twice.generation() == a + b);
  }
}

TEST_CASE("Gosper's gun adds five cells every 30 generations, at any distance", "[engine]") {
  const Pattern start = gun(Universe());
  CHECK(start.advance(1'000'000'000).population() == 166'666'713);
  for (const char* const count : {"10^100", "2^10000"}) {
    const Integer generations = parse_count(count);
    const Integer phase = generations % 30;
    CHECK(start.advance(generations).population() ==
          start.advance(phase).population() + generations / 30 * 5);
  }
}

TEST_CASE("a glider's position is exact after 2^10000 generations", "[engine]") {
  const Pattern glider = pattern("bo$2bo$3o!");
  const Integer distance = parse_count("2^9998");
  const Pattern far = glider.advance(4 * distance);
  CHECK(far.bounding_box() == Rect{distance, distance, 3, 3});
  CHECK(far.shift(-distance, -distance) == glider);
  CHECK(far.transform(Symmetry::rotate_90).transform(Symmetry::rotate_270) == far);
  CHECK((far | glider).crop({-1, -1, distance, distance}) == glider);
  CHECK(cell_set(parse(Universe(), to_text(far, {Format::macrocell}))
                     .pattern.shift(-distance, -distance)) == cell_set(glider));
}

TEST_CASE("a count that is no power of two reuses the memo", "[engine]") {
  const Universe universe({0, 1, Method::plain});
  const Pattern acorn = builtin(universe, "acorn").pattern;
  std::ignore = acorn.advance(4096);
  const std::size_t first_run = universe.usage().memory_bytes;
  std::ignore = acorn.advance(4001);
  std::ignore = acorn.advance(3333);
  CHECK(universe.usage().memory_bytes < first_run + first_run / 4);
}

TEST_CASE("a stopped run returns a generation that it really reached", "[engine][threads]") {
  const Universe universe = busy_universe(0, 4);
  const Pattern start = builtin(universe, "ark2").pattern;
  std::atomic<bool> interrupt = false;
  Control control{&interrupt};
  control.progress = [&](const Integer& done) { interrupt = done >= 2000; };
  const Pattern stopped = start.advance(parse_count("1e30"), control);
  CHECK(stopped.generation() >= 2000);
  CHECK(stopped.generation() < 100'000);
  CHECK(stopped == start.copy_to(Universe()).advance(stopped.generation()));

  // An interrupt from another thread lands within a step, which must be abandoned.
  interrupt = false;
  std::atomic<bool> under_way = false;
  control.progress = [&](const Integer& done) { under_way = done > stopped.generation(); };
  std::thread interrupter([&] {
    const auto wait_until = [](const auto& happened) {
      while (!happened()) std::this_thread::yield();
    };
    wait_until([&] { return under_way.load(); });
    const std::size_t bytes = universe.usage().memory_bytes;
    wait_until([&] { return universe.usage().memory_bytes != bytes; });
    interrupt = true;
  });
  const Pattern cut_short = start.advance(parse_count("1e30"), control);
  interrupter.join();
  CHECK(cut_short.generation() > stopped.generation());
  CHECK(cut_short == start.copy_to(Universe()).advance(cut_short.generation()));

  const Pattern late =
      start.advance(parse_count("1e30"), {nullptr, std::chrono::steady_clock::now()});
  CHECK(late.generation() < 8'000'000);
  CHECK(late == start.copy_to(Universe()).advance(late.generation()));
}

TEST_CASE("a pattern that outgrows the memory limit is an error that harms nothing",
          "[engine][threads]") {
  const Universe universe({tiny_memory, 2});
  const Pattern kept = gun(universe);
  const Pattern seeds = pattern("x = 0, y = 0, rule = B2/S\n2o$o2bo$b3o!", universe);
  CHECK(has(message_of<MemoryError>([&] { std::ignore = seeds.advance(1'000'000); }),
            "does not fit"));
  CHECK_THROWS_AS(random_pattern(universe, 4000, 4000, 0.5, "1"), MemoryError);
  CHECK(kept.advance(3000).population() == 536);
  CHECK_THROWS_AS(Universe({1000, 1}), MemoryError);
}

TEST_CASE("a run that can only crawl for want of memory gives up", "[engine]") {
  // Hundreds of pentadecathlons in all their phases need more results than fit.
  const Universe universe({tiny_memory, 1});
  const Pattern oscillator = builtin(Universe(), "pentadecathlon").pattern;
  Pattern field(universe);
  Dice dice(11);
  for (int i = 0; i < 400; ++i) {
    field = field | oscillator.advance(i % 15).shift(i % 20 * 24 + dice.between(0, 5),
                                                     i / 20 * 16 + dice.between(0, 4));
  }
  const auto run = [&] { std::ignore = field.advance(parse_count("1e30")); };
  CHECK(has(message_of<MemoryError>(run), "headway"));
}

TEST_CASE("threads may share a universe", "[engine][threads]") {
  const Universe universe({tiny_memory, 2});
  const Pattern start = builtin(universe, "acorn").pattern;
  std::array<Integer, 4> populations;
  std::vector<std::thread> threads;
  threads.reserve(populations.size());
  for (Integer& population : populations) {
    threads.emplace_back(
        [&] { population = start.advance(2000).shift(3, 4).advance(3206).population(); });
  }
  for (std::thread& thread : threads) thread.join();
  for (const Integer& population : populations) CHECK(population == 633);
}

TEST_CASE("a negative count is refused", "[engine]") {
  CHECK_THROWS_AS(gun(Universe()).advance(-1), InputError);
}

}  // namespace hashlife::testing
