#include "analysis/conclusion.hpp"

#include <algorithm>

#include "analysis/lifespan.hpp"
#include "analysis/periodic.hpp"
#include "analysis/release.hpp"
#include "base/numbers.hpp"
#include "objects/names.hpp"

namespace hashlife {

void note_peak(Analysis& analysis, const Peak& peak) {
  Peak best = analysis.peak.value_or(peak);
  if (peak.population > best.population) best = peak;
  best.exact = peak.exact;
  analysis.peak = best;
}

void note_peak(Analysis& analysis, const Tracker& tracker) {
  note_peak(analysis, Peak{tracker.peak().population, tracker.peak().time, tracker.peak().exact});
}

void conclude_settled(Analysis& analysis, const Tracker& tracker, Catalogue& catalogue,
                      const Timeline& timeline) {
  const std::vector<Object>& objects = tracker.objects();
  const Time lifespan = exact_lifespan(tracker, catalogue, timeline);

  std::vector<Object> ships;
  std::ranges::copy_if(objects, std::back_inserter(ships),
                       [](const Object& object) { return object.species->moves(); });
  const std::vector<Time> releases =
      release_times(ships, lifespan, tracker.stretches(), catalogue, timeline);
  for (std::size_t i = 0; i < ships.size(); ++i) {
    const std::string& code = catalogue.apgcode(*ships[i].species);
    const Cell corner = ships[i].box(releases[i]).low;
    analysis.ships.push_back({code,
                              catalogue.name(code),
                              motion_of(ships[i].species->cycle),
                              releases[i],
                              {corner.x, corner.y}});
  }
  std::ranges::sort(analysis.ships, {}, [](const Ship& ship) {
    return std::tie(ship.released, ship.position.y, ship.position.x);
  });

  const PopulationCycle population(objects);
  analysis.generations_examined = std::max<Integer>(analysis.generations_examined, tracker.time());
  note_peak(analysis, tracker);
  analysis.verdict = objects.empty() ? Verdict::dies : Verdict::settles;
  analysis.proven = true;
  analysis.lifespan = lifespan;
  analysis.final_population = population.at(lifespan);
  if (const auto range = population.range()) {
    analysis.final_population_range = {(*range)[0], (*range)[1]};
  }
  analysis.census = catalogue.census(objects);
  if (const auto motion =
          lifespan == 0 ? joint_motion(objects, catalogue.stepper().strobes()) : std::nullopt) {
    analysis.periodic.emplace().motion = *motion;
  }
}

void conclude_recurrent(Analysis& analysis, Time time, const Motion& motion, const Tracker& tracker,
                        const Timeline& timeline) {
  const Time lifespan = timeline.first_time(-1, time, [&](const Pattern& pattern, Time /*time*/) {
    return motion_between(pattern, timeline.advance(pattern, motion.period), motion.period) ==
           motion;
  });
  const Pattern last = timeline.at(lifespan);
  const Integer population = last.population();

  // The extremes are known if a whole period has been stepped, or is short enough to be.
  constexpr Time short_period = 64;
  std::vector<Integer> cycle;
  const std::span<const std::int32_t> history = tracker.history();
  const bool stepped =
      motion.period <= tracker.time() - std::max(lifespan, tracker.history_start());
  if (stepped) cycle.assign(history.end() - narrow(motion.period), history.end());
  const bool stepped_before = lifespan == 0 || (lifespan <= tracker.time() && tracker.peak().exact);
  for (Time phase = 0; !stepped && motion.period <= short_period && phase < motion.period;
       ++phase) {
    cycle.push_back(timeline.advance(last, phase).population());
    note_peak(analysis, {cycle.back(), lifespan + phase, false});
  }
  note_peak(analysis,
            {tracker.peak().population, tracker.peak().time, !cycle.empty() && stepped_before});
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
