#include "support/catch.hpp"

namespace hashlife::testing {
namespace {

using Kind = SearchSettings::Kind;

SearchSettings soups(std::int64_t count) {
  SearchSettings settings;
  settings.seed = "example";
  settings.soups = count;
  return settings;
}

SearchResults results_of(const SearchSettings& settings, unsigned threads = 0) {
  SearchLedger ledger(settings);
  CHECK(search(ledger, Resources{0, threads}));
  return ledger.results();
}

SearchResults exhaustive(Kind kind, int size, const std::string& rule = "B3/S23", int height = 0) {
  SearchSettings settings;
  settings.kind = kind;
  settings.rule = Rule(rule);
  settings.cells = kind == Kind::box ? 0 : size;
  settings.width = size;
  settings.height = height;
  return results_of(settings);
}

}  // namespace

TEST_CASE("a soup is apgsearch's", "[search]") {
  const Pattern soup = load(Universe(), "soup:example0").pattern;
  CHECK(soup.population() == 147);
  CHECK(soup.crop({0, 0, 16, 1}) == pattern("obo5bo2b2ob2o!"));
}

TEST_CASE("a symmetric soup has its symmetries and no others", "[search]") {
  const auto [group, order] = GENERATE(table<std::string, int>({{"C1", 1},
                                                                {"C2", 2},
                                                                {"C4", 4},
                                                                {"D2", 2},
                                                                {"D2_x", 2},
                                                                {"D4", 4},
                                                                {"D4_x", 4},
                                                                {"D8", 8}}));
  const Pattern soup = load(Universe(), "soup:21x21:0.4:" + group + ":a:1").pattern.shift(-10, -10);
  CHECK(std::ranges::count_if(all_symmetries, [&](Symmetry symmetry) {
          return soup.transform(symmetry) == soup;
        }) == order);
  CHECK(abs(soup.population() - 176) < 70);
}

TEST_CASE("a search agrees with analysing each soup", "[search]") {
  SearchSettings settings = soups(150);
  settings.rule = Rule(GENERATE("B3/S23", "B36/S23", "B3/S23:T24,24"));
  settings.top = 150;
  const SearchResults results = results_of(settings);
  REQUIRE(results.longest.size() > 140);
  std::map<std::string, std::int64_t> census;
  for (const Find& find : results.longest) {
    const Analysis fate =
        analyse(load(Universe(), settings.source_of(find.id), {{}, settings.rule}).pattern);
    CHECK(fate.lifespan == find.value);
    CHECK(fate.peak.value_or(Peak{}).population ==
          std::ranges::find(results.highest_peaks, find.id, &Find::id)->value);
    for (const CensusEntry& entry : fate.census.value_or(std::vector<CensusEntry>())) {
      census[entry.apgcode] += entry.count;
    }
  }
  CHECK(census.size() == results.census.size());
  for (const auto& [apgcode, tally] : results.census) CHECK(tally.count == census[apgcode]);
}

TEST_CASE("results do not depend on threads, order or repeats", "[search][threads]") {
  const SearchSettings settings = soups(3500);
  const SearchResults expected = results_of(settings, 1);
  CHECK(results_of(settings, 8) == expected);
  SearchLedger ledger(settings);
  for (const std::int64_t first : {3000, 1000, 0, 1000, 2000}) {
    const Range range{first, std::min<std::int64_t>(first + 1000, 3500)};
    ledger.add_batch(range, search_batch(settings, {range, {}}).value_or(BatchResults()));
  }
  CHECK(ledger.results() == expected);
  CHECK(ledger.is_complete());
  CHECK_THROWS_AS(ledger.add_batch({3400, 3600}, {}), InputError);
}

TEST_CASE("a search that is left after each pattern loses none and repeats none", "[search]") {
  SearchSettings settings = soups(40);
  settings.kind = GENERATE(Kind::soups, Kind::polyominoes, Kind::polyplets, Kind::box,
                           Kind::collisions, Kind::perturbations);
  CAPTURE(settings.kind);
  settings.cells = settings.kind == Kind::polyominoes ? 7 : 5;
  settings.min_lifespan = 3;
  if (settings.kind == Kind::box) settings.width = settings.height = 3;
  settings.patterns.assign(2, builtin(Universe(), "glider").pattern);
  if (settings.kind == Kind::perturbations) {
    settings.patterns.pop_back();
    settings.cells = 1;
  }
  SearchLedger ledger(settings);
  std::int64_t slices = 0;
  for (; std::optional<Batch> batch = ledger.next_batch(0); ++slices) {
    batch->time_slice = std::chrono::seconds(0);
    ledger.add_batch(batch->range, search_batch(settings, *batch).value_or(BatchResults()));
  }
  CHECK(ledger.results() == results_of(settings));
  CHECK(slices >= ledger.results().patterns);
}

TEST_CASE("exhaustive searches count each pattern once", "[search]") {
  const SearchResults pentominoes = exhaustive(Kind::polyominoes, 5);
  CHECK(pentominoes.patterns == 12);
  CHECK(pentominoes.longest.at(0).value == 1103);
  CHECK(exhaustive(Kind::polyominoes, 6).patterns == 35);
  CHECK(exhaustive(Kind::polyominoes, 7).patterns == 108);
  CHECK(exhaustive(Kind::polyominoes, 10, "B/S").patterns == 4655);
  CHECK(exhaustive(Kind::polyplets, 6, "B/S").patterns == 524);
  CHECK(exhaustive(Kind::box, 2, "B3/S23", 2).patterns == 5);
  CHECK(exhaustive(Kind::box, 3, "B3/S23", 3).patterns == 85);
  // A rule with four symmetries tells a slanted domino's two slants apart.
  CHECK(exhaustive(Kind::polyplets, 2, "B2/S34H").patterns == 3);
}

TEST_CASE("no soup stalls a search", "[search]") {
  SearchSettings settings = soups(3);
  settings.rule = Rule("Seeds");
  const SearchResults results = results_of(settings);
  CHECK((results.explosive.count == 3 && results.undecided.count == 0));
}

TEST_CASE("bad settings are refused", "[search]") {
  SearchSettings settings = soups(1);
  settings.symmetry = "C4";
  settings.width = 9;
  CHECK(has(message_of([&] { const SearchLedger ledger(settings); }), "square"));
}

}  // namespace hashlife::testing
