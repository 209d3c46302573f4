#include "analysis/conclusion.hpp"

#include <algorithm>

#include "analysis/periodic.hpp"
#include "base/numbers.hpp"
#include "objects/names.hpp"
#include "settling/lifespan.hpp"
#include "settling/release.hpp"

namespace hashlife {

void note_peak(Analysis& analysis, const Peak& peak) {
  Peak best = analysis.peak.value_or(peak);
  if (peak.population > best.population) best = peak;
  best.exact = peak.exact;
  analysis.peak = best;
}

void note_peak(Analysis& analysis, const SettlingRun& run) {
  note_peak(analysis, Peak{run.peak().population, run.peak().time, run.peak().exact});
}

void conclude_settled(Analysis& analysis, const SettlingRun& run, ObjectRecogniser& recogniser,
                      const Snapshots& snapshots) {
  const std::vector<Object>& objects = run.objects();
  const Time lifespan = exact_lifespan(run, recogniser, snapshots);

  std::vector<Object> ships;
  std::ranges::copy_if(objects, std::back_inserter(ships),
                       [](const Object& object) { return object.species->moves(); });
  const std::vector<Time> releases =
      release_times(ships, lifespan, run.stretches(), recogniser, snapshots);
  for (std::size_t i = 0; i < ships.size(); ++i) {
    const std::string& code = recogniser.apgcode(*ships[i].species);
    const Cell corner = ships[i].box(releases[i]).low;
    analysis.ships.push_back({code,
                              recogniser.name(code),
                              motion_of(ships[i].species->cycle),
                              releases[i],
                              {corner.x, corner.y}});
  }
  std::ranges::sort(analysis.ships, {}, [](const Ship& ship) {
    return std::tie(ship.released, ship.position.y, ship.position.x);
  });

  const PopulationCycle population(objects);
  analysis.generations_examined = std::max<Integer>(analysis.generations_examined, run.time());
  note_peak(analysis, run);
  analysis.verdict = objects.empty() ? Verdict::dies : Verdict::settles;
  analysis.proven = true;
  analysis.lifespan = lifespan;
  analysis.final_population = population.at(lifespan);
  if (const auto range = population.range()) {
    analysis.final_population_range = {(*range)[0], (*range)[1]};
  }
  analysis.census = recogniser.census(objects);
  if (const auto motion =
          lifespan == 0 ? joint_motion(objects, recogniser.stepper().strobes()) : std::nullopt) {
    analysis.periodic.emplace().motion = *motion;
  }
}

void conclude_recurrent(Analysis& analysis, Time time, const Motion& motion, const SettlingRun& run,
                        const Snapshots& snapshots) {
  const Time lifespan =
      narrow(snapshots.first_time(-1, time, [&](const Pattern& pattern, const Integer& /*time*/) {
        return motion_between(pattern, snapshots.advance(pattern, motion.period), motion.period) ==
               motion;
      }));
  const Pattern last = snapshots.at(lifespan);
  const Integer population = last.population();

  // The extremes are known if a whole period has been stepped, or is short enough to be.
  constexpr Time short_period = 64;
  std::vector<Integer> cycle;
  const std::span<const std::int32_t> history = run.history();
  const bool stepped = motion.period <= run.time() - std::max(lifespan, run.history_start());
  if (stepped) cycle.assign(history.end() - narrow(motion.period), history.end());
  const bool stepped_before = lifespan == 0 || (lifespan <= run.time() && run.peak().exact);
  for (Time phase = 0; !stepped && motion.period <= short_period && phase < motion.period;
       ++phase) {
    cycle.push_back(snapshots.advance(last, phase).population());
    note_peak(analysis, {cycle.back(), lifespan + phase, false});
  }
  note_peak(analysis, {run.peak().population, run.peak().time, !cycle.empty() && stepped_before});
  if (!cycle.empty()) {
    analysis.final_population_range = {std::ranges::min(cycle), std::ranges::max(cycle)};
  }

  const bool moves = motion.dx != 0 || motion.dy != 0;
  const std::string code = oversized_apgcode(moves, motion.period, population);
  analysis.verdict = Verdict::settles;
  analysis.proven = true;
  analysis.lifespan = lifespan;
  analysis.final_population = population;
  analysis.census = {{code, "", 1}};
  const Rect box = last.bounding_box().value_or(Rect{});
  if (moves) analysis.ships = {{code, "", motion, lifespan, {box.x, box.y}}};
  if (lifespan == 0) analysis.periodic.emplace().motion = motion;
}

}  // namespace hashlife
