#include "analysis/fate/on_grid.hpp"

#include "analysis/fate/conclusion.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/flat/bounded.hpp"
#include "engine/pattern/engine.hpp"

namespace hashlife {
namespace {

/// The extremes of population over the generations that a run steps singly.
struct Extremes {
  explicit Extremes(const Integer& population) : least(population), peak{population, 0, true} {}

  void observe(const Integer& generation, std::int64_t population) {
    if (generation == unbroken_to + 1) ++unbroken_to;
    if (population > peak.population) peak = {population, generation, true};
    if (population < least) least = population;
  }

  Integer least;
  Peak peak;
  Integer unbroken_to;
};

struct Search {
  std::optional<Recurrence> recurrence;
  Integer reached;
  Extremes extremes;
};

Search seek(const Pattern& pattern, const Grid& grid, const Integer& limit,
            const Control& control) {
  Extremes extremes(pattern.population());
  const Access access(pattern);
  PlaneRoots cells(access.store(), access.planes(pattern));
  BoundedRun run(access.jumper(pattern.rule()), pattern.rule(), grid, cells,
                 pattern.generation() % 2 != 0, control);
  auto recurrence =
      run.seek_recurrence(limit, [&](const Integer& generation, std::int64_t population) {
        extremes.observe(generation, population);
      });
  return {std::move(recurrence), run.generation(), std::move(extremes)};
}

}  // namespace

void analyse_on_grid(Analysis& analysis, const Grid& grid, const Integer& limit,
                     const std::optional<Integer>& period, const Snapshots& snapshots) {
  // A short cycle is found again, for the sake of its populations.
  constexpr int longest_cycle_retraced = 1 << 16;
  const Search search = seek(snapshots.start(), grid,
                             period ? Integer(longest_cycle_retraced) : limit, current_control());
  analysis.generations_examined = search.reached;
  analysis.peak = search.extremes.peak;
  analysis.peak->exact = search.extremes.unbroken_to == search.reached;
  check_stop();
  analysis.reason = "the generation limit was reached";
  if (!search.recurrence && !period) return;
  const auto [in_cycle, multiple, shape_period] =
      search.recurrence.value_or(Recurrence{0, period.value_or(0)});
  const Pattern cycling = snapshots.at(in_cycle);
  const Motion claimed = motion_between(cycling, advanced(cycling, multiple), multiple)
                             .value_or(Motion{multiple, 0, 0});
  const std::optional<Proof> proof = Proof::verify(Repeat{in_cycle, claimed}, snapshots);
  if (!proof) {
    analysis.reason = "the cycle that it seemed to enter could not be verified";
    return;
  }
  const auto [transient, motion] = least_repeat(Repeat{in_cycle, claimed}, snapshots);
  const Pattern last = snapshots.at(transient);
  if (!search.recurrence) {
    analysis.peak->exact = false;
    conclude_cycle(analysis, *proof, {transient, motion}, last);
    return;
  }
  // Populations repeat as soon as the shape does, wherever on the grid it has got to.
  const Integer phases = gcd(motion.period, shape_period);
  const Extremes cycle = seek(last, grid, phases - 1, current_control()).extremes;
  check_stop();
  if (search.extremes.unbroken_to >= transient + phases - 1) analysis.peak->exact = true;
  if (cycle.unbroken_to == phases - 1) {
    analysis.final_population_range = {cycle.least, cycle.peak.population};
  }
  conclude_cycle(analysis, *proof, {transient, motion}, last);
}

}  // namespace hashlife
