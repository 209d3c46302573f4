#include <map>

#include "support/shapes.hpp"

namespace hashlife::testing {
namespace {

std::vector<ListedObject> listed(const Pattern& pattern, const ListOptions& options = {}) {
  std::vector<ListedObject> objects;
  list_objects(pattern, options, [&](const ListedObject& object) {
    objects.push_back(object);
    return true;
  });
  return objects;
}

/// Takes from `rest` the cells that an object's code spells at its place.
bool take_object(CellSet& rest, const ListedObject& object, const Pattern& pattern) {
  const CellSet spelt = cell_set(parse(pattern.universe(), object.apgcode).pattern);
  const int period = given(object.motion).period.convert_to<int>();
  for (const CellSet& form : all_forms(spelt, pattern.rule(), period)) {
    const CellSet there =
        placed_at(form, small(object.bounding_box.x), small(object.bounding_box.y));
    if (std::ssize(there) == object.population && std::ranges::includes(rest, there) &&
        pattern_of(pattern.universe(), there).bounding_box() == object.bounding_box) {
      for (const Position& cell : there) rest.erase(cell);
      return true;
    }
  }
  return false;
}

bool repeats_soon(const CellSet& cells, const Rule& rule) {
  CellSet later = cells;
  for (int time = 0; time < 6 && !later.empty(); ++time) {
    later = naive_advance(later, rule, 1);
    if (!later.empty() && placed_at(later, 0, 0) == placed_at(cells, 0, 0)) return true;
  }
  return false;
}

TEST_CASE("objects has every cell once, and calls nothing active that repeats", "[objects]") {
  const Rule rule(GENERATE("B3/S23", "B36/S23", "B3/S2-i34q"));
  const Universe universe;
  Dice dice(20);
  std::size_t total = 0;
  for (int round = 0; round < 5; ++round) {
    CAPTURE(rule.name(), round);
    const Pattern soup = aged_soup(dice, universe, rule);
    CellSet rest = cell_set(soup);
    std::multiset<std::int64_t> regions;
    for (const ListedObject& object : listed(soup)) {
      CAPTURE(object.apgcode);
      if (object.motion) CHECK(take_object(rest, object, soup));
      if (!object.motion) regions.insert(object.population);
      ++total;
    }
    std::multiset<std::int64_t> clusters;
    while (!rest.empty()) {
      const CellSet cluster = first_cluster(rest, 2);
      CHECK(!repeats_soon(cluster, rule));
      clusters.insert(std::ssize(cluster));
      for (const Position& cell : cluster) rest.erase(cell);
    }
    CHECK(regions == clusters);
  }
  CHECK(total > 30);
}

TEST_CASE("the objects of ash are its census", "[objects]") {
  const Universe universe;
  Dice dice(21);
  for (int round = 0; round < 20; ++round) {
    const Pattern soup = pattern_of(universe, dice.soup(0, 0, 16, 16, 50));
    const Analysis fate = analyse_untimed(soup);
    std::map<std::string, std::int64_t> census;
    for (const CensusEntry& entry : given(fate.census)) census[entry.apgcode] = entry.count;
    std::map<std::string, std::int64_t> counts;
    for (const ListedObject& object : listed(soup.advance(given(fate.lifespan)))) {
      ++counts[object.apgcode];
    }
    CHECK(counts == census);
  }
}

/// A ship at this generation, from nothing but its entry in the list.
Pattern rebuilt_ship(const Universe& universe, const ListedObject& ship,
                     const Integer& generation) {
  const Track track = given(ship.track);
  const Motion motion = given(ship.motion);
  const Pattern picture = parse(universe, ship.apgcode).pattern.transform(track.symmetry);
  const Rect box = given(picture.bounding_box());
  const bool by_rows = motion.dy != 0;
  const Point front{motion.dx > 0 ? box.x + box.width - 1 : box.x,
                    motion.dy > 0 ? box.y + box.height - 1 : box.y};
  const Pattern level =
      by_rows ? picture.shift(0, track.offset - front.y) : picture.shift(track.offset - front.x, 0);
  const std::int64_t slope = (motion.dx * motion.dy).convert_to<int>();
  std::int64_t lane = std::numeric_limits<std::int64_t>::max();
  for (int phase = 0; phase < motion.period; ++phase) {
    for (const auto& [x, y] : cell_set(level.advance(phase))) {
      lane = std::min(lane, by_rows ? x - slope * y : y);
    }
  }
  const Pattern timed =
      by_rows ? level.shift(track.lane - lane, 0) : level.shift(0, track.lane - lane);
  const Integer periods = (generation - track.timing) / motion.period - 1;
  return timed.shift(periods * motion.dx, periods * motion.dy)
      .advance(generation - track.timing - periods * motion.period);
}

TEST_CASE("a salvo can be rebuilt from its list alone", "[objects]") {
  const Universe universe;
  Dice dice(22);
  const Integer far = GENERATE(Integer(0), parse_count("1e30"));
  const Integer generation = far + dice.between(0, 1000);
  Pattern salvo(universe);
  for (int i = 0; i < 80; ++i) {
    const char* const name = std::array{"glider", "glider", "lwss", "loafer", "copperhead"}.at(
        static_cast<std::size_t>(i % 5));
    salvo = salvo | parse(universe, apgcode_named(name))
                        .pattern.advance(dice.between(0, 9))
                        .transform(all_symmetries.at(static_cast<std::size_t>(dice.between(0, 7))))
                        .shift(i % 9 * 90 - 400 + dice.between(0, 9) - far,
                               i / 9 * 90 - 400 + dice.between(0, 9) + far);
  }
  const std::vector<ListedObject> ships = listed(salvo.with_generation(generation), {"ships"});
  CHECK(ships.size() == 80);
  Pattern rebuilt(universe);
  for (const ListedObject& ship : ships) {
    rebuilt = rebuilt | rebuilt_ship(universe, ship, generation);
  }
  CHECK(rebuilt == salvo);
}

TEST_CASE("a glider has the colour of its leading cell, in every phase", "[objects]") {
  const Universe universe;
  Dice dice(23);
  // The Life Lexicon's phase, with its leading cell at the origin.
  const CellSet lexicon{{-2, 0}, {-1, 0}, {0, 0}, {0, 1}, {-1, 2}};
  for (const Symmetry turn :
       {Symmetry::identity, Symmetry::rotate_90, Symmetry::rotate_180, Symmetry::rotate_270}) {
    for (int age = 0; age < 8; ++age) {
      const int x = dice.between(-99, 99);
      const int y = dice.between(-99, 99);
      const Pattern glider = pattern_of(universe, lexicon).transform(turn).shift(x, y);
      const Track track = given(listed(glider.advance(age)).at(0).track);
      CHECK(track.colour == ((x + y) % 2 == 0 ? Track::Colour::white : Track::Colour::black));
      CHECK(track == analyse_untimed(glider).ships.at(0).track);
    }
  }
}

}  // namespace
TEST_CASE("oscillators that stand close are told apart by where they reach", "[objects]") {
  // Their common period is 8,280.
  std::multiset<Integer> periods;
  for (const ListedObject& object :
       listed(pattern("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo9$2o$2obo$4bo$bo$2bob2o$"
                      "4b2o9$17b2o$2o"
                      "15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o9$2o16b2o$bo16bo$"
                      "bobo12bobo$2b2o12"
                      "b2o$7bo4bo$5b2ob4ob2o$7bo4bo$2b2o12b2o$bobo12bobo$bo16bo$2o16b2o!"))) {
    periods.insert(given(object.motion).period);
  }
  CHECK(periods == std::multiset<Integer>{8, 9, 30, 46});
}

}  // namespace hashlife::testing
