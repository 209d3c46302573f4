#include <bit>

#include "analysis/objects/apgcode.hpp"
#include "base/embedded.hpp"
#include "base/strings.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "support/shapes.hpp"

namespace hashlife::testing {
namespace {

/// Tries every set of cells in the box.
std::int64_t naive_mcps(const CellSet& cells, unsigned width, unsigned height) {
  const unsigned stride = width + 1;  // A blank column keeps the rows apart.
  std::uint64_t live = 0;
  std::uint64_t box = 0;
  for (const auto& [x, y] : cells) live |= std::uint64_t{1} << (y * stride + x);
  for (unsigned y = 0; y < height; ++y) box |= ((std::uint64_t{1} << width) - 1) << (y * stride);
  int least = std::popcount(box);
  for (std::uint64_t added = box & ~live;; added = (added - 1) & box & ~live) {
    const std::uint64_t set = live | added;
    std::uint64_t joined = std::bit_floor(set);
    for (std::uint64_t before = 0; before != joined && std::popcount(set) < least;) {
      before = joined;
      joined |= joined << 1U | joined >> 1U;
      joined = (joined | joined << stride | joined >> stride) & set;
    }
    if (joined == set) least = std::min(least, std::popcount(set));
    if (added == 0) return least;
  }
}

TEST_CASE("the MCPS is that of brute force", "[objects]") {
  const Universe universe;
  Dice dice(24);
  const AnalysisOptions options{.max_generations = 1, .mcps = McpsEffort::thorough};
  for (int round = 0; round < 40; ++round) {
    const int width = round % 2 == 0 ? 5 : 7;
    const int height = round % 2 == 0 ? 4 : 3;
    CellSet cells = dice.soup(0, 0, width, height, 18);
    cells.insert({0, 0});
    cells.insert({width - 1, height - 1});
    CHECK(analyse_untimed(pattern_of(universe, cells), options).mcps ==
          naive_mcps(cells, static_cast<unsigned>(width), static_cast<unsigned>(height)));
  }
  CHECK(analyse_untimed(builtin(universe, "acorn").pattern).mcps == 8);
  CHECK(analyse_untimed(builtin(universe, "lidka").pattern).mcps == 21);
  const Pattern dust = pattern_of(universe, dice.soup(0, 0, 200, 200, 1));
  CHECK(!analyse_untimed(dust, options).mcps);
}

Periodic periodic_named(const std::string& name) {
  return given(analyse_untimed(parse(Universe(), apgcode_named(name)).pattern).periodic);
}

TEST_CASE("oscillators and ships have their published figures", "[objects]") {
  const Periodic pulsar = periodic_named("pulsar");
  CHECK(pulsar.symmetry == "D8_1");
  CHECK(pulsar.mod == 3);
  CHECK(pulsar.rotor == 64);
  CHECK(pulsar.stator == 24);
  CHECK(periodic_named("blinker").mod == 1);
  CHECK(periodic_named("block").symmetry == "D8_4");
  CHECK(periodic_named("beehive").symmetry == "D4_+2");
  const Periodic glider = periodic_named("glider");
  CHECK(glider.mod == 2);
  CHECK(given(glider.totalistic_rules).least == "B3/S23");
  CHECK(given(glider.totalistic_rules).greatest == "B3678/S0235678");
}

TEST_CASE("an object keeps its phases at both ends of its range of rules", "[objects]") {
  const std::string name = GENERATE("beacon", "pentadecathlon", "loafer", "snake", "mold");
  const Periodic periodic = periodic_named(name);
  for (const RuleRange& range :
       {given(periodic.totalistic_rules), given(periodic.isotropic_rules)}) {
    CellSet cells = cell_set(parse(Universe(), periodic.apgcode).pattern);
    for (int phase = 0; phase < periodic.motion.period; ++phase) {
      const CellSet next = naive_advance(cells, Rule(), 1);
      CHECK(naive_advance(cells, Rule(range.least), 1) == next);
      CHECK(naive_advance(cells, Rule(range.greatest), 1) == next);
      cells = next;
    }
  }
}

TEST_CASE("each name belongs to one canonical code", "[objects]") {
  const Universe universe;
  int names = 0;
  for (const std::string_view line : split(object_name_files().front().second, '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    const std::vector<std::string_view> fields = split(line, '\t');
    CAPTURE(line);
    REQUIRE(fields.size() == 2);
    CHECK(apgcode_named(fields[1]) == fields[0]);
    CHECK(common_name(fields[0], Rule()) == fields[1]);
    CHECK(find_apgcode(cells_of(parse(universe, fields[0]).pattern), Rule(), false) == fields[0]);
    ++names;
  }
  CHECK(names >= 300);
}

}  // namespace
}  // namespace hashlife::testing
