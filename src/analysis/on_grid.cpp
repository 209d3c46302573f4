#include "analysis/on_grid.hpp"

#include "base/numbers.hpp"
#include "engine/engine.hpp"
#include "stepping/bounded.hpp"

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
  Root tree(access.store(), access.tree(pattern));
  BoundedRun run(access.jumper(pattern.rule()), pattern.rule(), grid, tree,
                 pattern.generation() % 2 != 0, control);
  auto recurrence =
      run.seek_recurrence(limit, [&](const Integer& generation, std::int64_t population) {
        extremes.observe(generation, population);
      });
  return {std::move(recurrence), run.generation(), std::move(extremes)};
}

}  // namespace

void analyse_on_grid(Analysis& analysis, const Grid& grid, Time limit, const Snapshots& snapshots,
                     const Control& control) {
  const Search search = seek(snapshots.start(), grid, limit, control);
  analysis.generations_examined = search.reached;
  analysis.peak = search.extremes.peak;
  analysis.peak->exact = search.extremes.unbroken_to == search.reached;
  if (!search.recurrence) {
    snapshots.check_stop();
    return;
  }
  const Time in_cycle = narrow(search.recurrence->from);
  const Pattern cycling = snapshots.at(in_cycle);
  const Motion motion =
      cycling.empty()
          ? Motion{1, 0, 0}
          : snapshots.motion_within(cycling, search.recurrence->period).value_or(Motion{});
  const Time transient = narrow(
      snapshots.first_time(-1, in_cycle, [&](const Pattern& pattern, const Integer& /*time*/) {
        return pattern.empty() || motion_between(pattern, snapshots.advance(pattern, motion.period),
                                                 motion.period) == motion;
      }));

  const Pattern last = snapshots.at(transient);
  const Extremes cycle = seek(last, grid, motion.period - 1, snapshots.control()).extremes;
  snapshots.check_stop();
  if (cycle.unbroken_to == motion.period - 1) {
    analysis.final_population_range = {cycle.least, cycle.peak.population};
  }
  analysis.verdict = last.empty() ? Verdict::dies : Verdict::settles;
  analysis.proven = true;
  analysis.lifespan = transient;
  analysis.final_population = last.population();
  analysis.cycle_length = motion.period;
  if (transient == 0 && !last.empty()) analysis.periodic.emplace().motion = motion;
}

}  // namespace hashlife
