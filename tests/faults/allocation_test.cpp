#include <atomic>
#include <cstdlib>
#include <new>

#include "support/catch.hpp"

namespace {

/// The allocation that takes this from 1 to 0 fails.
std::atomic<std::int64_t> countdown = 0;

}  // namespace

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(std::max<std::size_t>(bytes, 1));
}
void* operator new(std::size_t bytes) {
  void* const memory = --countdown == 0 ? nullptr : operator new(bytes, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }

namespace hashlife::testing {
namespace {

/// Runs the work with one allocation failing: each of the first in turn, and then a spread of the
/// rest. It must throw or be right, and must then be right when run again in the same universe.
void check_failures(const Resources& resources,
                    const std::function<std::string(const Universe&)>& work) {
  const std::string expected = work(Universe(resources));
  int failures = 0;
  for (std::int64_t nth = 1;; nth += 1 + nth / 40) {
    CAPTURE(nth);
    const Universe universe(resources);
    std::optional<std::string> result;
    countdown = nth;
    try {
      result = work(universe);
    } catch (const std::bad_alloc&) {
      ++failures;
    }
    const bool reached = countdown.exchange(0) <= 0;
    REQUIRE(result.value_or(expected) == expected);
    if (!reached) break;
    REQUIRE(work(universe) == expected);
  }
  CHECK(failures >= 20);
}

}  // namespace

TEST_CASE("a failed allocation harms no universe: stepping and collecting") {
  const char* const rule = GENERATE("B3/S23", "B38/S23", "B3/S23:T300,200");
  check_failures({std::size_t{256} << 10, 3}, [&](const Universe& universe) {
    const Pattern soup = random_pattern(universe, 99, 99, 0.4, "a").with_rule(Rule(rule));
    return to_text(soup.advance(700), {Format::macrocell});
  });
}

TEST_CASE("a failed allocation harms no universe: files, edits and pictures") {
  check_failures({0, 1}, [](const Universe& universe) {
    const Pattern far = load(universe, "gosper-glider-gun").pattern.advance(parse_count("1e12"));
    const Pattern both = far | far.transform(Symmetry::rotate_90).shift(7, 9);
    const Pattern part = parse(universe, to_text(both.crop({-99, -99, 300, 300}))).pattern;
    return both.population().str() + to_svg(part) + to_text(both, {Format::macrocell});
  });
}

TEST_CASE("a failed allocation harms no universe: analysis and search") {
  check_failures({0, 1}, [](const Universe& universe) {
    const Analysis fate = analyse(load(universe, "r-pentomino").pattern);
    return fate.lifespan.value_or(-1).str() + " " + std::to_string(fate.ships.size());
  });
  check_failures({0, 1}, [](const Universe& /*universe*/) {
    SearchSettings settings;
    settings.soups = 3;
    return std::to_string(
        search_batch(settings, {{0, 3}, {}}).value_or(BatchResults()).results.census.size());
  });
}

}  // namespace hashlife::testing
