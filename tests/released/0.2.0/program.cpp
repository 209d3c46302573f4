// Uses each function that the release added to the headers. Never change it to suit a later one.
#include <cstdlib>
#include <hashlife/hashlife.hpp>
#include <iostream>

namespace {

using namespace hashlife;

void expect(bool holds, int line = __builtin_LINE()) {
  if (holds) return;
  std::cerr << "program.cpp:" << line << ": this no longer holds\n";
  std::_Exit(EXIT_FAILURE);
}

void use_states(const Universe& universe) {
  write_file("Swap.rule",
             "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
             "1,0,0,0,0,2\n2,0,0,0,0,1\n");
  const Rule swap = find_rule("Swap", {"."});
  swap.check_runs();
  expect(swap.family() == Rule::Family::rule_file && swap.states() == 3 && !swap.has_marks());
  expect(swap.file_text().starts_with("@RULE") && swap.colour(1) != swap.colour(0));
  expect(swap.with_grid("T8,8").full_name() == "Swap:T8,8");

  const ReadOptions reading{std::nullopt, std::nullopt, std::nullopt, {"."}};
  const Pattern cell = parse(universe, "x = 1, y = 1, rule = Swap\nA!", reading).pattern;
  expect(cell.advance(1).state({0, 0}) == 2 && cell.state_counts() == std::vector<Integer>{0, 1});
  const Pattern marked = Pattern(universe, {}, Rule("LifeHistory")).with_state(cell, 2);
  expect(marked.empty() && marked.extent() == Rect{0, 0, 1, 1});
  expect(rasterise_states(marked, {0, 0}, 0, 1, 1).shades.at(0) == 2);
  check_can_save(marked, "marked.mcl", {Format::mcell});
}

void use_analyses(const Universe& universe) {
  const Document seed = load(universe, "r-pentomino");
  const Analysis fate =
      analyse(seed.pattern, {1'000'000, std::chrono::seconds(600), {}, McpsEffort::thorough});
  const Track track = fate.ships.at(0).track.value_or(Track{});
  expect(fate.mcps == 5 && !fate.cut_short && track.colour == Track::Colour::black);
  expect(infobox(fate, Rule(), seed.metadata).starts_with("{{Methuselah"));

  const Periodic pulsar = analyse(load(universe, "pulsar").pattern).periodic.value_or(Periodic{});
  expect(pulsar.rotor == 64 && pulsar.stator == 24 && pulsar.mod == 3 && pulsar.symmetry == "D8_1");
  expect(pulsar.envelope && pulsar.strict_volatility && pulsar.isotropic_rules);
  expect(pulsar.totalistic_rules.value_or(RuleRange{}).least == "B3/S23");

  const auto growth_of = [&](const char* name) {
    return analyse(load(universe, name).pattern).growth.value_or(Growth{});
  };
  const Growth gun = growth_of("gosper-glider-gun");
  expect(gun.sources.at(0).motion == Motion{30, 0, 0} && gun.debris.empty() && !gun.sawtooth);
  expect(gun.law.value_or(PopulationLaw{}).terms[1] > 0 && !gun.exponent);
  expect(growth_of("spacefiller").quadratic_coefficient == 0.25);
}

void use_objects(const Universe& universe) {
  const Pattern ash = load(universe, "r-pentomino").pattern.advance(1103);
  const ListOptions options{"block", Rect{-999, -999, 1998, 1998}, 30, true};
  check_can_list(ash, options);
  std::int64_t cells = 0;
  const auto count = [&](const ListedObject& object) { return (cells += object.population) > 0; };
  const Listing listing = list_objects(ash, options, count, Control{});
  expect(cells == 32 && !listing.stopped && listing.cells.value_or(ash).population() == 32);

  const Pattern block = load(universe, apgcode_named("block")).pattern;
  const std::optional<Matches> blocks = find_matches(block, ash, FindOptions{false}, Control{});
  expect(blocks && blocks->count() == 8 && blocks->period() == 1);
  if (!blocks) return;
  blocks->for_each([&](const Match& match) {
    expect(ash.alive(match.position) && match.phase == 0);
    return true;
  });
  expect(blocks->replaced_by(Pattern(universe), Control{}).value_or(ash).population() == 116 - 32);
}

/// Does a search batch by batch, and then in one call, and returns its results.
SearchResults results_of(const SearchSettings& settings) {
  constexpr std::size_t memory = std::size_t{1} << 29;
  SearchLedger by_hand(settings, std::nullopt, Control{}, memory);
  std::int64_t hits = 0;
  by_hand.observe({[&](const std::string&) { ++hits; }, nullptr, nullptr});
  for (std::int64_t from = 0; const std::optional<Batch> batch = by_hand.next_batch(from);) {
    from = batch->range.end;
    if (batch->range.first == from) continue;
    const auto found = search_batch(by_hand.settings(), *batch, 0, memory, Control{});
    by_hand.add_batch(batch->range, found.value_or(BatchResults{}));
  }
  by_hand.stop_observing();
  SearchLedger ledger(settings);
  expect(search(ledger, Resources{memory, 2}, Control{}) && ledger.results() == by_hand.results());
  expect(hits == ledger.results().hits.count);
  return ledger.results();
}

void use_searches(const Universe& universe) {
  using enum SearchSettings::Kind;
  const auto settings_for = [](SearchSettings::Kind kind) {
    return SearchSettings{kind, Rule(), ""};
  };
  SearchSettings settings{soups, Rule(), "a", 3};
  settings.catagolue = "D2_+1";
  expect(results_of(settings).patterns == 3);

  write_file("own.rle", "x = 3, y = 3\nb2o$2o$bo!\nx = 3, y = 1\n3o!\nx = 1, y = 1\n?!\n");
  settings = settings_for(file);
  settings.file = "own.rle";
  settings.reading = {Format::rle};
  settings.min_lifespan = 9;
  settings.containing = "loaf";
  const SearchResults own = results_of(settings);
  expect(own.patterns == 2 && own.rejected.count == 1 && own.hits.samples.at(0).value == 1103);

  settings = settings_for(collisions);
  settings.patterns = {load(universe, "glider").pattern, load(universe, "xs4_33").pattern};
  expect(results_of(settings).outcomes.contains(""));

  settings.kind = perturbations;
  settings.patterns.erase(settings.patterns.begin());
  settings.cells = settings.margin = 1;
  expect(results_of(settings).patterns > 0);
}

}  // namespace

int main() try {
  const Universe universe(Resources{0, 2, parse_method("streams")});
  use_states(universe);
  use_analyses(universe);
  use_objects(universe);
  use_searches(universe);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
