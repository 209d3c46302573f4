#include <map>

#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {
namespace {

CellSet translated(const CellSet& cells, std::int64_t dx, std::int64_t dy) {
  CellSet result;
  for (const auto& [x, y] : cells) result.insert(result.end(), {x + dx, y + dy});
  return result;
}

/// Finds a soup's fate from its whole history, by the definition. It takes the soup to have ended
/// by a fixed late generation, with every object's period dividing `period`.
class Oracle {
 public:
  static constexpr int period = 60;

  Oracle(const CellSet& soup, const Rule& rule, int end) : rule_(rule), end_(end), history_{soup} {
    while (std::ssize(history_) <= end + period) {
      history_.push_back(naive_advance(history_.back(), rule, 1));
    }
    for (CellSet rest = history_[static_cast<std::size_t>(end)]; !rest.empty() && valid;) {
      add_group(take_group(rest));
    }
  }

  [[nodiscard]] int lifespan() const {
    int time = end_;
    while (time > 0 && predicted(time - 1) == at(time - 1)) --time;
    return time;
  }

  [[nodiscard]] const CellSet& at(int time) const {
    return history_[static_cast<std::size_t>(time)];
  }

  [[nodiscard]] std::pair<Integer, Integer> peak() const {
    const auto largest = std::ranges::max_element(history_, {}, &CellSet::size);
    return {largest->size(), largest - history_.begin()};
  }

  /// Of each group that moves.
  [[nodiscard]] std::multiset<Integer> releases() const {
    std::multiset<Integer> releases;
    for (const Group& group : groups_) {
      int time = end_;
      while (time > 0 && alone(cells_at(group, time - 1), at(time - 1))) --time;
      if (group.move != Position{}) releases.insert(time);
    }
    return releases;
  }

  bool valid = true;

 private:
  struct Group {
    std::vector<CellSet> phases;
    Position move;
  };

  static CellSet take_group(CellSet& rest) {
    constexpr int reach = 5;
    std::vector<Position> group{rest.extract(rest.begin()).value()};
    for (std::size_t i = 0; i < group.size(); ++i) {
      for (int n = 0; n < (2 * reach + 1) * (2 * reach + 1); ++n) {
        const Position near{group[i].first + n % (2 * reach + 1) - reach,
                            group[i].second + n / (2 * reach + 1) - reach};
        if (rest.erase(near) != 0) group.push_back(near);
      }
    }
    return {group.begin(), group.end()};
  }

  void add_group(const CellSet& cells) {
    Group group{{cells}, {}};
    while (group.phases.size() <= period) {
      group.phases.push_back(naive_advance(group.phases.back(), rule_, 1));
    }
    const CellSet& again = group.phases.back();
    if (!again.empty()) {
      group.move = {again.begin()->first - cells.begin()->first,
                    again.begin()->second - cells.begin()->second};
    }
    // Ships flying side by side would count as one.
    valid = translated(cells, group.move.first, group.move.second) == again &&
            (group.move == Position{} || cells.size() == 5);
    groups_.push_back(group);
  }

  [[nodiscard]] CellSet cells_at(const Group& group, int time) const {
    const int phase = ((time - end_) % period + period) % period;
    const int cycles = (time - end_ - phase) / period;
    return translated(group.phases[static_cast<std::size_t>(phase)], cycles * group.move.first,
                      cycles * group.move.second);
  }

  [[nodiscard]] CellSet predicted(int time) const {
    CellSet cells;
    for (const Group& group : groups_) cells.merge(cells_at(group, time));
    return cells;
  }

  static bool alone(const CellSet& ship, const CellSet& all) {
    return std::ranges::all_of(ship, [&](Position cell) {
      for (int n = 0; n < 9; ++n) {
        const Position near{cell.first + n % 3 - 1, cell.second + n / 3 - 1};
        if (ship.contains(near) != all.contains(near)) return false;
      }
      return true;
    });
  }

  Rule rule_;
  int end_;
  std::vector<CellSet> history_;
  std::vector<Group> groups_;
};

std::multiset<Integer> releases_of(const Analysis& analysis, const Integer& less = 0) {
  std::multiset<Integer> releases;
  for (const Ship& ship : analysis.ships) {
    releases.insert(std::max<Integer>(0, ship.released - less));
  }
  return releases;
}

}  // namespace

TEST_CASE("soups agree with a slow oracle", "[analysis]") {
  const Rule rule(GENERATE("B3/S23", "B36/S23"));
  Dice dice(7);
  int compared = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const CellSet soup = dice.soup(-5, -5, 12, 12, 40);
    const Oracle oracle(soup, rule, 1500);
    if (!oracle.valid || oracle.lifespan() > 1000) continue;
    ++compared;
    const Pattern seed = pattern_of(Universe(), soup, rule);
    CAPTURE(to_text(seed));
    const Analysis fate = analyse_untimed(seed);
    const Peak peak = fate.peak.value_or(Peak{});
    CHECK(fate.lifespan == oracle.lifespan());
    CHECK(fate.final_population == oracle.at(oracle.lifespan()).size());
    CHECK(std::pair(peak.population, peak.generation) == oracle.peak());
    CHECK(releases_of(fate) == oracle.releases());
  }
  CHECK(compared >= 25);
}

TEST_CASE("a fate is unchanged by shifts and symmetries, and advancing shortens it", "[analysis]") {
  Dice dice(8);
  for (int trial = 0; trial < 150; ++trial) {
    const Rule rule(trial % 5 == 0 ? "B3-ej6e/S234i" : "B3/S23");
    const Pattern seed = pattern_of(Universe(), dice.scatter(), rule);
    CAPTURE(to_text(seed));
    const Analysis fate = analyse_untimed(seed);
    const Symmetry symmetry = all_symmetries[static_cast<std::size_t>(trial % 8)];
    const Analysis moved = analyse_untimed(
        seed.transform(symmetry).shift(Integer(dice.between(-999, 999)) << trial % 40, trial));
    REQUIRE(fate.verdict != Verdict::undecided);
    CHECK((moved.verdict == fate.verdict && moved.lifespan == fate.lifespan &&
           moved.census == fate.census));
    CHECK(releases_of(moved) == releases_of(fate));
    if (!fate.lifespan) continue;

    const int ahead = dice.between(0, fate.lifespan->convert_to<int>() + 20);
    const Analysis later = analyse_untimed(seed.advance(ahead));
    CHECK(later.lifespan == std::max<Integer>(0, *fate.lifespan - ahead));
    CHECK(later.census == fate.census);
    CHECK(releases_of(later) == releases_of(fate, ahead));
  }
}

TEST_CASE("on a small grid the transient and cycle are those of the first repeat", "[analysis]") {
  const std::string grid = GENERATE(":T9,8", ":P10,10", ":K8*,9", ":S7", ":T7+2,7");
  Dice dice(9);
  for (const char* const transitions : {"B3/S23", "B3/S23", "B36/S23", "B013568/S01"}) {
    const Rule rule(transitions + grid);
    const CellSet soup = dice.soup(-3, -3, 7, 7, 40);
    std::map<std::pair<CellSet, bool>, int> seen;
    std::pair<CellSet, bool> state{soup, false};
    std::size_t peak = 0;
    for (int time = 0; seen.emplace(state, time).second; ++time) {
      peak = std::max(peak, state.first.size());
      const CellSet next = naive_advance(state.first, rule, 1, time);
      state = {next, rule.table()[0] && time % 2 == 0 && !next.empty()};
    }
    CAPTURE(rule.name());
    const Analysis fate = analyse_untimed(pattern_of(Universe(), soup, rule));
    CHECK(fate.lifespan == seen[state]);
    CHECK(fate.cycle_length == static_cast<int>(seen.size()) - seen[state]);
    CHECK(fate.peak.value_or(Peak{}).population == peak);
  }
}

TEST_CASE("a glider's cycle on a vast torus is exact", "[analysis]") {
  const Analysis fate =
      analyse_untimed(pattern("bo$2bo$3o!").with_rule(Rule("B3/S23:T100003,70001")));
  CHECK(fate.lifespan == 0);
  CHECK(fate.cycle_length == Integer(4) * 100'003 * 70'001);
}

TEST_CASE("a glider on a torus small enough for a bitmap is not stepped all the way round",
          "[analysis][slow]") {
  const Analysis fate = analyse_untimed(pattern("bo$2bo$3o!").with_rule(Rule("B3/S23:T1000,999")));
  CHECK(fate.cycle_length == 3'996'000);
  CHECK(fate.final_population_range == std::array<Integer, 2>{5, 5});
  CHECK(fate.peak.value_or(Peak{}).exact);
}

TEST_CASE("a series agrees with advancing, in any rule and at any spacing", "[analysis]") {
  Dice dice(10);
  for (int trial = 0; trial < 24; ++trial) {
    const Rule rule = trial % 2 == 0 ? Rule() : dice.any_rule();
    const Pattern start = pattern_of(Universe(), dice.scatter(), rule).with_generation(trial % 3);
    const SeriesOptions options{dice.between(0, trial % 2 == 0 ? 700 : 90),
                                std::array{1, 3, 8, 70}[static_cast<std::size_t>(trial / 2 % 4)]};
    std::vector<Sample> expected;
    for (Integer time = 0; time < options.generations + options.every; time += options.every) {
      const Pattern later = start.advance(std::min(time, options.generations));
      expected.push_back(
          {later.generation() - start.generation(), later.population(), later.bounding_box()});
    }
    std::vector<Sample> samples;
    CHECK(series(start, options, [&](const Sample& sample) { samples.push_back(sample); }));
    CAPTURE(trial, rule.name());
    CHECK(samples == expected);
  }
}

TEST_CASE("a logarithmic series reaches 10^100", "[analysis]") {
  std::vector<Sample> samples;
  series(builtin(Universe(), "spacefiller").pattern, {parse_count("1e100"), 1, 2},
         [&](const Sample& sample) { samples.push_back(sample); });
  REQUIRE(samples.size() == 202);
  CHECK(samples[4].generation == 32);
  CHECK(samples.back().generation == parse_count("1e100"));
  CHECK(samples.back().population / parse_count("1e198") == 25);
}

TEST_CASE("peaks are ranked by prominence", "[analysis]") {
  PeakFinder finder(4);
  for (int time = 0; const int population : {5, 3, 9, 9, 7, 8, 1, 6, 2, 20, 4, 7}) {
    finder.add({time++, population, {}});
  }
  std::string found;
  for (const PopulationPeak& peak : finder.peaks()) {
    found += peak.generation.str() + ":" + peak.prominence.str() + " ";
  }
  CHECK(found == "9:16 2:6 7:4 11:3 ");
}

}  // namespace hashlife::testing
