#include "analysis/fate/conclusion.hpp"

#include <algorithm>

#include "analysis/ash/convoys.hpp"
#include "analysis/ash/lifespan.hpp"
#include "analysis/ash/release.hpp"
#include "analysis/fate/periodic.hpp"
#include "analysis/growth/description.hpp"
#include "analysis/objects/track.hpp"
#include "analysis/populations/population_scan.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"

namespace hashlife {
namespace {

void add_ship(std::vector<Ship>& ships, FarObject ship, const Integer& release, TrackFinder& tracks,
              const Evidence& evidence) {
  const std::string& code = evidence.recogniser.apgcode(*ship.species);
  const Rect box = ship.box(release);
  // Unlike a position, a track cannot simply be moved afterwards.
  ship.origin = {ship.origin.x + evidence.home.x, ship.origin.y + evidence.home.y};
  ships.push_back({code,
                   evidence.recogniser.name(code),
                   motion_of(ship.species->cycle),
                   release,
                   {box.x, box.y},
                   tracks.track_of(ship)});
}

/// The run has settled on the objects of the proof.
void describe_ash(Analysis& analysis, Evidence& evidence) {
  const SettlingRun& run = evidence.run;
  ObjectRecogniser& recogniser = evidence.recogniser;
  const std::vector<Object>& objects = run.objects();
  const Time lifespan = exact_lifespan(run, recogniser, evidence.snapshots);

  std::vector<Object> ships;
  std::ranges::copy_if(objects, std::back_inserter(ships),
                       [](const Object& object) { return object.species->moves(); });
  const std::vector<Time> releases =
      release_times(ships, lifespan, run.stretches(), recogniser, evidence.snapshots);
  TrackFinder tracks(evidence.snapshots.start().rule(), recogniser);
  for (std::size_t i = 0; i < ships.size(); ++i) {
    add_ship(analysis.ships, {ships[i], {}, 0}, releases[i], tracks, evidence);
  }

  const PopulationCycle population(objects);
  analysis.peak = {run.peak().population, run.peak().time, run.peak().exact};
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

/// Finds the peak and the final range by scanning what has not been stepped, if that is affordable.
void scan_extremes(Analysis& analysis, const Integer& period, const Evidence& evidence) {
  const Integer lifespan = analysis.lifespan.value_or(0);
  constexpr Work most_work = Work{1} << 24;
  const Snapshots& snapshots = evidence.snapshots;
  const Pattern last = snapshots.at(lifespan);
  Peak peak = analysis.peak.value_or(Peak{});
  const auto scan = [&](const Pattern& from, const Integer& count) {
    std::optional<std::array<Integer, 2>> range;
    if (count <= 0 || std::max(scan_cost(from, count), scan_cost(last, count)) > most_work) {
      return range;
    }
    scan_populations(
        from, narrow(count),
        [&, start = snapshots.time_of(from)](Time i, const Integer& population) {
          if (!range) range = {population, population};
          if (population < (*range)[0]) (*range)[0] = population;
          if (population <= (*range)[1] && i > 0) return;
          (*range)[1] = population;
          if (std::pair(population, peak.generation) > std::pair(peak.population, start + i)) {
            peak = {population, start + i};
          }
        });
    return range;
  };
  const SettlingRun& run = evidence.run;
  const Integer stepped = run.time() >= 0 && run.peak().exact ? run.time() : 0;
  const bool transient_known =
      stepped >= lifespan || scan(snapshots.at(stepped), lifespan - stepped);
  analysis.final_population_range = scan(last, period);
  if (!analysis.final_population_range &&
      period <= run.time() - std::max<Integer>(lifespan, run.history_start())) {
    const auto [least, most] =
        std::ranges::minmax(run.history().last(period.convert_to<std::size_t>()));
    analysis.final_population_range = {least, most};
  }

  peak.exact = transient_known && analysis.final_population_range;
  analysis.peak = peak;
}

void describe_convoys(Analysis& analysis, std::span<const Convoy> convoys, const Integer& lifespan,
                      Evidence& evidence) {
  analysis.lifespan = lifespan;
  const Integer population = evidence.snapshots.at(lifespan).population();
  analysis.final_population = population;
  const Peak peak = evidence.peak();
  analysis.peak = population > peak.population ? Peak{population, lifespan}
                                               : Peak{peak.population, peak.generation};
  analysis.census = census_of(convoys, lifespan, evidence.recogniser);
  TrackFinder tracks(evidence.snapshots.start().rule(), evidence.recogniser);
  for (const Convoy& convoy : convoys) {
    if (!moves(convoy.motion())) continue;
    for (const FarObject& ship : convoy.objects()) {
      add_ship(analysis.ships, ship,
               lifespan == 0 ? 0
                             : release_time(ship, lifespan, evidence.recogniser.stepper(),
                                            evidence.snapshots),
               tracks, evidence);
    }
    if (!convoy.objects().empty()) continue;
    const Rect box = convoy.at(lifespan).bounding_box().value_or(Rect{});
    analysis.ships.push_back(
        {convoy.oversized_code(lifespan), "", convoy.motion(), lifespan, {box.x, box.y}});
  }
  if (lifespan == 0 && convoys.size() == 1) {
    analysis.periodic.emplace().motion = convoys.front().motion();
  }
}

/// What a Repeat, or a Figure of heads alone, says that the pattern is; and from when.
std::pair<std::vector<Convoy>, Integer> convoys_of(const Claim& claim, Evidence& evidence) {
  std::vector<Convoy> convoys;
  const auto add = [&](const Pattern& cells, const Integer& time, const Motion& motion) {
    if (!cells.empty()) {
      convoys.emplace_back(cells, time, motion, evidence.recogniser, evidence.snapshots);
    }
  };
  if (const auto* repeat = std::get_if<Repeat>(&claim)) {
    add(evidence.snapshots.at(repeat->from), repeat->from, repeat->motion);
    return {std::move(convoys), repeat->from};
  }
  const auto& figure = std::get<Figure>(claim);
  for (const auto& [corners, cells] : figure.terms) {
    // A head's cells are given as at stage 0.
    add(cells, 0,
        {figure.period, figure.moves[corners.front()].x, figure.moves[corners.front()].y});
  }
  return {std::move(convoys), figure.time()};
}

}  // namespace

void set_verdict(Analysis& analysis, Verdict verdict, const Proof& /*proof*/) {
  analysis.verdict = verdict;
  analysis.proven = true;
}

void conclude_cycle(Analysis& analysis, const Proof& proof, const Repeat& least,
                    const Pattern& last) {
  const Integer population = last.population();
  set_verdict(analysis, last.empty() ? Verdict::dies : Verdict::settles, proof);
  analysis.lifespan = least.from;
  analysis.final_population = population;
  analysis.cycle_length = least.motion.period;
  if (least.from == 0 && !last.empty()) analysis.periodic.emplace().motion = least.motion;
}

bool conclude(Analysis& analysis, const Proof& proof, Evidence& evidence) {
  if (const auto* figure = std::get_if<Figure>(&proof.claim());
      figure != nullptr && figure->order() > 0) {
    evidence.reach(figure->time() + figure->period);
    Growth& growth = analysis.growth.emplace();
    growth.order = figure->order() == 1 ? Growth::Order::linear : Growth::Order::quadratic;
    set_verdict(analysis, Verdict::grows, proof);
    describe_growth(growth, *figure, evidence.trend.samples(), evidence.run, evidence.recogniser,
                    evidence.snapshots);
    return true;
  }
  // A stop must not leave half of a settled pattern's description behind.
  Analysis settled = analysis;
  std::optional<Integer> period_to_scan;
  if (std::holds_alternative<Ash>(proof.claim())) {
    describe_ash(settled, evidence);
  } else {
    const auto [convoys, time] = convoys_of(proof.claim(), evidence);
    const std::optional<Integer> lifespan = exact_lifespan(convoys, time, evidence.snapshots);
    if (!lifespan) return false;
    describe_convoys(settled, convoys, *lifespan, evidence);
    period_to_scan = 1;
    for (const Convoy& convoy : convoys) {
      period_to_scan = lcm(*period_to_scan, convoy.motion().period);
    }
  }
  analysis = std::move(settled);
  std::ranges::sort(analysis.ships, {}, [](const Ship& ship) {
    return std::tie(ship.released, ship.position.y, ship.position.x);
  });
  set_verdict(analysis, analysis.final_population == 0 ? Verdict::dies : Verdict::settles, proof);
  if (period_to_scan) scan_extremes(analysis, *period_to_scan, evidence);
  return true;
}

}  // namespace hashlife
