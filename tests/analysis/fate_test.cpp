#include "support/catch.hpp"

namespace hashlife::testing {
namespace {

Analysis fate_of(const std::string& source, const AnalysisOptions& options = {}) {
  return analyse(load(Universe(), source).pattern, options);
}

std::string census_text(const Analysis& analysis) {
  std::string text;
  for (const CensusEntry& entry : analysis.census.value_or(std::vector<CensusEntry>())) {
    text += (text.empty() ? "" : ", ") + std::to_string(entry.count) + " " +
            (entry.name.empty() ? entry.apgcode : entry.name);
  }
  return text;
}

Peak peak_of(const Analysis& analysis) { return analysis.peak.value_or(Peak{}); }
Periodic periodic_of(const Analysis& analysis) { return analysis.periodic.value_or(Periodic{}); }

}  // namespace

TEST_CASE("the R-pentomino has its published fate", "[analysis]") {
  const Analysis fate = fate_of("r-pentomino");
  CHECK(fate.verdict == Verdict::settles);
  CHECK(fate.proven);
  CHECK(fate.lifespan == 1103);
  CHECK(fate.final_population == 116);
  CHECK(
      (peak_of(fate).population == 319 && peak_of(fate).generation == 821 && peak_of(fate).exact));
  CHECK(census_text(fate) == "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf");
  std::string releases;
  for (const Ship& ship : fate.ships) {
    releases += ship.released.str() + ship.motion.direction() + " ";
  }
  CHECK(releases == "69NE 103SE 121SE 156SE 190NW 699NW ");
}

TEST_CASE("methuselahs have their published lifespans", "[analysis]") {
  const auto [source, lifespan, population] = GENERATE(table<std::string, int, int>({
      {"acorn", 5206, 633},
      {"diehard", 130, 0},
      {"rabbits", 17331, 1744},
      {"lidka", 29055, 1625},
      {"52513m", 52513, 5052},
      {"3o2$bo$bo$bo!", 243, 46},  // Hugh Thompson's thunderbird: its population settles sooner.
      {"4bo$4b2o$2ob2o$o!", 7468,
       952},  // Tomas Rokicki's 7468M: steady for a while before the end.
      {"10o!", 2, 18},
      {"o!", 1, 0},
      {"b!", 0, 0},
  }));
  CAPTURE(source);
  const Analysis fate = fate_of(source);
  CHECK(fate.verdict == (population == 0 ? Verdict::dies : Verdict::settles));
  CHECK(fate.lifespan == lifespan);
  CHECK(fate.final_population == population);
}

TEST_CASE("a collision far away has the outcome that it has nearby", "[analysis]") {
  const Universe universe;
  const Pattern glider = pattern("bo$2bo$3o!", universe);
  const Pattern target =
      pattern(GENERATE("2o$2o!", "3o!", "3o$o$bo!", "2bo4bo$2ob4ob2o$2bo4bo!"), universe);
  const bool head_on = target.population() == 5;
  // A multiple of 15, so that the glider finds any of these in the same phase.
  const Integer distance = GENERATE(Integer(3000), Integer(2'000'000'010), parse_count("3e16"));
  std::array<int, 2> hits_and_misses{};
  for (int lane = -20; lane <= 12; ++lane) {
    CAPTURE(target, distance, lane);
    const Analysis near = analyse(glider | target.shift(20 + lane, 20));
    const Analysis far = analyse(glider | target.shift(20 + lane + distance, 20 + distance));
    const bool hit = near.lifespan != 0;
    ++hits_and_misses[hit ? 0 : 1];
    const Integer delay = hit ? distance * (head_on ? 2 : 4) : 0;
    CHECK(far.proven);
    CHECK(far.lifespan == near.lifespan.value_or(-1) + delay);
    CHECK(far.census == near.census);
    CHECK(peak_of(far).exact);
    CHECK(peak_of(far).population == peak_of(near).population);
  }
  CHECK((hits_and_misses[0] > 3 && hits_and_misses[1] > 3));
}

TEST_CASE("an escaped glider can restart everything", "[analysis]") {
  const Pattern seed = builtin(Universe(), "r-pentomino").pattern;
  const Pattern with_block = seed | pattern("2o$2o!").shift(100'008, 100'000);
  const Analysis fate = analyse(with_block);
  CHECK(fate.lifespan > 400'000);
  CHECK(fate.ships.size() == 5);
  CHECK(with_block.advance(fate.lifespan.value_or(0)).population() == fate.final_population);
}

TEST_CASE("ash is split as Catagolue splits it", "[analysis]") {
  const auto [source, census] = GENERATE(table<std::string, std::string>({
      {"2ob2o$2ob2o!", "2 block"},
      {"3o$bo!", "4 blinker"},
      {"2o$2o$2b2o$2b2o!", "1 beacon"},
      {"pulsar", "1 pulsar"},
      {"xs12_g8o653z11", "1 ship-tie"},
      {"xs10_32qr", "1 block on table"},
      {"2ob2o$2ob2o2$2ob2o$2ob2o!", "4 block"},
  }));
  CHECK(census_text(fate_of(source)) == census);
}

TEST_CASE("periodic inputs are described", "[analysis]") {
  const Periodic glider = periodic_of(fate_of("glider"));
  CHECK((glider.kind == Periodic::Kind::spaceship && glider.motion == Motion{4, 1, 1}));
  CHECK((glider.apgcode == "xq4_153" && glider.heat == 4 && !glider.volatility));
  const Periodic blinker = periodic_of(fate_of("3o!"));
  CHECK((blinker.kind == Periodic::Kind::oscillator && blinker.heat == 4 &&
         blinker.volatility == 0.8));
  CHECK(periodic_of(fate_of("xs6_696")).kind == Periodic::Kind::still_life);
  CHECK(periodic_of(fate_of("copperhead")).motion.speed() == "c/10 orthogonal");
  CHECK(Motion{6, -1, 2}.speed() == "(2,1)c/6");
  CHECK(Motion{6, -1, 2}.direction() == "SSW");
  CHECK(Motion{10, 4, 0}.speed() == "2c/5 orthogonal");

  const Universe universe;
  const Analysis pair = analyse(builtin(universe, "pulsar").pattern | pattern("3o!").shift(99, 0));
  CHECK(periodic_of(pair).motion.period == 6);
  CHECK(pair.final_population_range == std::array<Integer, 2>{51, 75});
  CHECK_FALSE(analyse(builtin(universe, "glider").pattern | pattern("3o!").shift(99, 0)).periodic);
}

TEST_CASE("a glider shuttling between far reflectors is one oscillator", "[analysis]") {
  // The p60 relay, and the same with its pentadecathlons further apart.
  const int extra = GENERATE(0, 1, 40, 3000);
  const Pattern reflector = pattern("2bo4bo$2ob4ob2o$2bo4bo!");
  const Analysis fate = analyse(reflector.shift(0, 4) | pattern("2o$b2o$o!").shift(16, 1) |
                                reflector.shift(25 + 15 * extra, -15 * extra));
  CHECK(fate.lifespan == 0);
  CHECK(periodic_of(fate).motion == Motion{60 + 120 * extra, 0, 0});
  CHECK(fate.census.value_or(std::vector<CensusEntry>()).size() == 1);
}

TEST_CASE("a claimed period is verified and reduced", "[analysis]") {
  AnalysisOptions options;
  options.period = parse_count("10^40") * 1'000'003 * 999'983;
  CHECK(periodic_of(fate_of("lwss", options)).motion == Motion{4, -2, 0});
  CHECK(has(message_of([&] { std::ignore = fate_of("pulsar", options); }), "does not repeat"));
}

TEST_CASE("a field too large to list is still recognised", "[analysis]") {
  Pattern field = pattern("3o!");
  for (int level = 3; level < 40; ++level) {
    field = field | field.shift(Integer(1) << level, 0);
    field = field | field.shift(0, Integer(1) << level);
  }
  const Analysis fate = analyse(field);
  CHECK(periodic_of(fate).motion == Motion{2, 0, 0});
  CHECK(fate.final_population == Integer(3) << 74);
}

TEST_CASE("each limit gives an undecided verdict with what is known", "[analysis]") {
  const Analysis early = fate_of("r-pentomino", {821});
  CHECK((early.verdict == Verdict::undecided && !early.proven && !early.lifespan));
  CHECK((early.generations_examined == 821 && peak_of(early).population == 319));
  CHECK(peak_of(fate_of("r-pentomino", {820})).population < 319);
  CHECK(fate_of("r-pentomino", {1103}).lifespan == 1103);
  CHECK(has(fate_of("bo$2bo$3o99997$100000b2o$100000b2o!", {5000}).reason, "next collide"));

  const std::atomic<bool> interrupt = true;
  CHECK(has(analyse(builtin(Universe(), "acorn").pattern, {}, {&interrupt}).reason, "interrupted"));
  CHECK(has(fate_of("ark2", {parse_count("1e18"), std::chrono::milliseconds(10)}).reason,
            "time limit"));
  const Pattern seeds = pattern("x = 0, y = 0, rule = B2/S\n2o$o2bo$b3o!", Universe({1 << 19, 1}));
  CHECK(has(analyse(seeds).reason, "memory limit"));
}

TEST_CASE("guns, puffers and spacefillers are told apart", "[analysis]") {
  const auto growth_of = [](const std::string& source) {
    const Analysis fate = fate_of(source);
    CHECK((fate.verdict == Verdict::grows && !fate.proven && !fate.lifespan));
    return fate.growth.value_or(Growth{});
  };
  const Growth gun = growth_of("gosper-glider-gun");
  CHECK((gun.cells_per_generation == 5.0 / 30 && gun.source == Motion{30, 0, 0} && gun.from == 0));
  REQUIRE(gun.streams.size() == 1);
  CHECK((gun.streams[0].name == "glider" && gun.streams[0].period == 30 &&
         gun.streams[0].motion.direction() == "SE"));
  CHECK(gun.streams[0].first_release == 15);

  const Growth engine = growth_of("ten-cell-growth");
  CHECK((engine.from == 564 && engine.streams.empty()));
  CHECK(engine.source.value_or(Motion{}).period == 288);
  CHECK(engine.source.value_or(Motion{}).speed() == "c/12 diagonal");
  CHECK(growth_of("noahs-ark").streams.size() == 4);
  CHECK(growth_of("puffer-train").from == 5531);
  const Growth filler = growth_of("spacefiller");
  CHECK((filler.order == Growth::Order::quadratic && filler.quadratic_coefficient == 0.25));
}

TEST_CASE("a replicator grows by no linear or quadratic law", "[analysis][slow]") {
  const Analysis fate = fate_of("x = 0, y = 0, rule = B1357/S1357\no!");
  CHECK((fate.verdict == Verdict::grows && !fate.proven && !fate.lifespan));
  CHECK((fate.growth && fate.growth->order == Growth::Order::other));
}

TEST_CASE("a gun whose stream is eaten far away does not grow for ever", "[analysis][slow]") {
  const Pattern gun = builtin(Universe(), "gosper-glider-gun").pattern;
  const Pattern eater = pattern("2o$obo$2bo$2b2o!");
  for (const int distance : {1000, 30'000}) {
    const Analysis fate = analyse(gun | eater.shift(34 + distance, 20 + distance));
    CAPTURE(distance, fate.reason);
    CHECK(fate.verdict == Verdict::settles);
    CHECK(fate.lifespan > 4 * distance);
    CHECK(fate.lifespan < 4 * distance + 200);
  }
}

TEST_CASE("ark1's growth turns regular where Nick Gotts found it to", "[analysis][slow]") {
  const Growth growth =
      fate_of("ark1", {parse_count("1e18"), std::chrono::hours(1)}).growth.value_or(Growth{});
  CHECK(growth.from == 736'691);
  CHECK(growth.cells_per_generation == 1027.0 / 2304);
}

}  // namespace hashlife::testing
