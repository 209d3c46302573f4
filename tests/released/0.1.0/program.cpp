// Uses each function of the release's headers. Never change it to suit a later one.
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

template <class Expected, class Work>
bool throws(const Work& work) {
  try {
    work();
  } catch (const Expected&) {
    return true;
  }
  return false;
}

void use_patterns(const Universe& universe) {
  const std::vector<Point> cells{{0, 1}, {1, 1}, {2, 1}};
  const Pattern row(universe, cells, Rule("Life"));
  const Pattern column = row.advance(1, Control{});
  expect(column == row.transform(Symmetry::transpose) && column.generation() == 1);
  expect((row | column) - (row ^ column) == (row & column) && !(row - column).empty());
  expect(row.shift(2, 0).crop({0, 0, 3, 3}).bounding_box() == Rect{2, 1, 1, 1});
  expect(row.alive({1, 1}) && row.copy_to(Universe()).with_generation(7).generation() == 7);
  int visited = 0;
  row.for_each_cell({0, 0, 2, 2}, [&](const Point&) { ++visited; });
  expect(visited == 2 && row.universe().usage().memory_bytes > 0);

  const Rule rule = row.with_rule(Rule("23/36:T8,9")).rule();
  expect(rule.name() == "B36/S23:T8,9" && rule.grid() == Grid{Grid::Shape::torus, 8, 9});
  expect(rule.unbounded() == Rule("HighLife") && rule.table()[0b111]);
  expect(random_pattern(universe, 20, 10, 0.5, "seed").population() == 104);
  expect(throws<InputError>([] { std::ignore = parse_count("many"); }));
  expect(throws<MemoryError>([] { const Universe tiny({1, 1}); }));
}

void use_files(const Universe& universe) {
  const Document acorn = builtin(universe, builtin_names().at(1));
  expect(acorn.metadata.name == "Acorn" && acorn.format == Format::rle && acorn.warnings.empty());
  check_can_save("a.mc.gz");
  expect(save(acorn.pattern, "a.mc.gz", {std::nullopt, acorn.metadata}).empty());
  expect(load(universe, "a.mc.gz", {Format::macrocell, Rule(), "T50,50"}).pattern.population() ==
         7);
  const std::string text = to_text(acorn.pattern, {parse_format("rle")});
  expect(parse(universe, text, {}, "text").pattern == acorn.pattern);
  check_can_write("two.rle");
  write_file("two.rle", text + text);
  expect(sources_in("two.rle").at(1).read(universe, {}).pattern == acorn.pattern);
  expect(format_name(Format::macrocell) == "macrocell" && !format_extension(Format::rle).empty());
  expect(throws<OutputError>([] { write_file("no/such/folder", ""); }));

  CheckpointedRun job("run.mc", acorn.pattern, 5206, acorn.metadata);
  job.advance(std::chrono::seconds(60), {}, [](const std::exception&) { expect(false); });
  expect(job.pattern().population() == 633);
}

void use_analyses(const Universe& universe) {
  const Pattern seed = load(universe, "r-pentomino").pattern;
  const Analysis fate = analyse(seed, {1'000'000, std::chrono::seconds(600), std::nullopt});
  expect(fate.verdict == Verdict::settles && fate.proven && fate.lifespan == 1103);
  expect(fate.peak && fate.peak->population == 319 && fate.final_population == 116);
  expect(fate.census && fate.census->front() == CensusEntry{"xs4_33", "block", 8});
  expect(fate.ships.at(0).released == 69 && fate.ships.at(0).motion.direction() == "NE");
  const auto ship = analyse(load(universe, "xq4_6frc").pattern).periodic;
  expect(ship && ship->kind == Periodic::Kind::spaceship && ship->motion == Motion{4, 0, 2});
  const auto gun = analyse(load(universe, "gosper-glider-gun").pattern).growth;
  expect(gun && gun->order == Growth::Order::linear && gun->streams.at(0).period == 30);
  expect(common_name("xq4_153", Rule()) == "glider");

  PeakFinder finder(1);
  expect(series(seed, {1200, 1, 0}, [&](const Sample& sample) { finder.add(sample); }));
  expect(finder.peaks().at(0).generation == 821);
}

void use_pictures(const Universe& universe) {
  const Pattern glider = load(universe, "glider").pattern;
  expect(rasterise(glider, {0, 0}, 0, 3, 3).shades.at(1) != 0);
  expect(rasterise_to_fit(glider, fitted_area(glider), 9, 9).level == 0);
  const PictureOptions options{std::nullopt, 4, 800, 800, true, Theme::dark, "a<b"};
  expect(to_png(glider, options).substr(1, 3) == "PNG");
  expect(to_svg(glider, options).find(escape_markup("a<b")) != std::string::npos);
  expect(to_gif(glider, {4, 1, 15, true}, options).complete);
}

void use_searches() {
  const SearchSettings settings{SearchSettings::Kind::soups, Rule(), "example", 50};
  SearchLedger by_hand(settings);
  while (const std::optional<Range> range = by_hand.next_range(0)) {
    const auto results = search_range(settings, *range, by_hand.lifespan_to_beat());
    by_hand.add(*range, results.value_or(SearchResults{}));
  }
  SearchLedger ledger(settings, "search.db");
  expect(search(ledger, {}, {}) && search(ledger, 2) && ledger.work_done() == ledger.work_in_all());
  SearchResults merged;
  merged.merge(ledger.results(), ledger.settings().top);
  expect(merged == by_hand.results() && merged.census.at("xs4_33").count == 352);
  expect(settings.source_of(merged.longest.at(0).id).starts_with("soup:example"));
}

}  // namespace

int main() try {
  const Universe universe(Resources{std::size_t{1} << 28, 2}.resolved());
  use_patterns(universe);
  use_files(universe);
  use_analyses(universe);
  use_pictures(universe);
  use_searches();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
