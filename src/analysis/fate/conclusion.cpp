#include "analysis/fate/conclusion.hpp"

#include <algorithm>
#include <cassert>

#include "analysis/ash/convoys.hpp"
#include "analysis/ash/far_release.hpp"
#include "analysis/fate/final_extremes.hpp"
#include "analysis/fate/inference.hpp"
#include "analysis/fate/periodic.hpp"
#include "analysis/growth/description.hpp"
#include "analysis/objects/track.hpp"
#include "analysis/proof/inexact.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"
#include "engine/pattern/engine.hpp"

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

void describe_ash(Analysis& analysis, const std::vector<Object>& objects, const Course& course,
                  Evidence& evidence) {
  const ObjectRecogniser& recogniser = evidence.recogniser;
  const Time lifespan = course.lifespan;
  TrackFinder tracks(evidence.snapshots.start().rule(), recogniser);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (!objects[i].species->moves()) continue;
    add_ship(analysis.ships, {objects[i], {}, 0}, course.releases[i], tracks, evidence);
  }

  const PopulationCycle population(objects);
  analysis.peak = {course.peak.population, course.peak.time, course.peak.exact};
  analysis.lifespan = lifespan;
  analysis.final_population = population.at(lifespan);
  if (const auto range = population.range()) {
    analysis.final_population_range = {(*range)[0], (*range)[1]};
  }
  analysis.census = recogniser.census(objects);
  const CellStepper& stepper = recogniser.stepper();
  if (lifespan != 0 && stepper.is_plain()) return;
  const std::optional<Motion> motion = joint_motion(objects, stepper.strobes());
  if (motion && lifespan == 0) analysis.periodic.emplace().motion = *motion;
  // In these rules it is given whichever way the fate was found.
  if (!stepper.is_plain() && (motion || objects.empty())) {
    analysis.cycle_length = motion ? motion->period : Integer(evidence.snapshots.beat());
  }
}

/// With the peak so far, which find_extremes() may improve.
void describe_end(Analysis& analysis, const Integer& lifespan, const Snapshots& snapshots,
                  Evidence& evidence) {
  const Integer population = snapshots.at(lifespan).population();
  evidence.populations.observe(lifespan, population);
  const Peak peak = evidence.peak();
  analysis.lifespan = lifespan;
  analysis.final_population = population;
  analysis.peak = Peak{peak.population, peak.generation};
}

/// For a pattern whose objects are not told apart. Returns a period of its population.
Integer describe_cycle(Analysis& analysis, const Repeat& repeat, const Snapshots& snapshots,
                       Evidence& evidence) {
  const auto [from, motion] = least_repeat(repeat, snapshots);
  describe_end(analysis, from, snapshots, evidence);
  analysis.cycle_length = motion.period;
  if (from == 0 && !is_extinct(snapshots.start())) analysis.periodic.emplace().motion = motion;
  return gcd(motion.period, evidence.shape_period);
}

/// Adds the census of such a pattern on the plane, if its objects can be told apart after all, and
/// none is a ship whose release is unknown.
void add_census_of_cycle(Analysis& analysis, const Repeat& repeat, const Snapshots& snapshots,
                         Evidence& evidence) {
  const Pattern cells = snapshots.at(repeat.from);
  if (cells.empty()) analysis.census.emplace();
  if (cells.empty() || (moves(repeat.motion) && analysis.lifespan != 0)) return;
  const Convoy convoy(cells, repeat.from, repeat.motion, evidence.recogniser, snapshots);
  if (convoy.objects().empty()) return;
  analysis.census = census_of({&convoy, 1}, repeat.from, evidence.recogniser);
  TrackFinder tracks(cells.rule(), evidence.recogniser);
  for (const FarObject& object : convoy.objects()) {
    if (object.species->moves()) add_ship(analysis.ships, object, 0, tracks, evidence);
  }
}

void describe_convoys(Analysis& analysis, std::span<const Convoy> convoys, const Integer& lifespan,
                      const Snapshots& snapshots, Evidence& evidence) {
  describe_end(analysis, lifespan, snapshots, evidence);
  analysis.census = census_of(convoys, lifespan, evidence.recogniser);
  TrackFinder tracks(evidence.snapshots.start().rule(), evidence.recogniser);
  for (const Convoy& convoy : convoys) {
    if (convoy.objects().empty()) mark_inexact(analysis, "census");
    if (!moves(convoy.motion())) continue;
    std::optional<std::pair<Integer, Pattern>> latest;
    const auto company = [&](const Integer& time, const Rect& area) {
      latest = {time, latest ? advanced(latest->second, time - latest->first) : convoy.at(time)};
      return latest->second.crop(area);
    };
    const std::vector<FarRelease> releases =
        far_releases(convoy.objects(), lifespan, company, evidence.recogniser.stepper(), snapshots);
    for (std::size_t i = 0; i < releases.size(); ++i) {
      if (!releases[i].exact) mark_inexact(analysis, "ships.released");
      add_ship(analysis.ships, convoy.objects()[i], releases[i].time, tracks, evidence);
    }
    if (!convoy.objects().empty()) continue;
    // It may be several ships, and each may have come free before the lifespan.
    mark_inexact(analysis, "ships");
    mark_inexact(analysis, "escaped_gliders");
    const Rect box = convoy.at(lifespan).bounding_box().value_or(Rect{});
    analysis.ships.push_back(
        {convoy.oversized_code(lifespan), "", convoy.motion(), lifespan, {box.x, box.y}});
  }
  if (lifespan == 0 && convoys.size() == 1) {
    analysis.periodic.emplace().motion = convoys.front().motion();
  }
}

/// What a Repeat, or a Figure of heads alone, says that the pattern is; and from when.
std::pair<std::vector<Convoy>, Integer> convoys_of(const Proof& proof, Evidence& evidence) {
  const Claim& claim = proof.claim();
  std::vector<Convoy> convoys;
  const auto add = [&](const Pattern& cells, const Integer& time, const Motion& motion) {
    if (!cells.empty()) {
      convoys.emplace_back(cells, time, motion, evidence.recogniser, proof.snapshots());
    }
  };
  if (const auto* repeat = std::get_if<Repeat>(&claim)) {
    add(proof.snapshots().at(repeat->from), repeat->from, repeat->motion);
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

/// The one place where an analysis becomes proven.
void set_verdict(Analysis& analysis, Verdict verdict, const Proof& proof,
                 const Evidence& evidence) {
  assert(verdict != Verdict::undecided);
  if (evidence.keeps_claim) {
    Claim least = proof.claim();
    if (auto* const ash = std::get_if<Ash>(&least)) {
      ash->time = narrow(analysis.lifespan.value_or(0));
    }
    if (auto* const repeat = std::get_if<Repeat>(&least)) {
      *repeat = least_repeat(*repeat, proof.snapshots());
    }
    analysis.claim =
        std::make_shared<const ProvenClaim>(ProvenClaim{evidence.snapshots.start(), least});
  }
  analysis.verdict = verdict;
  analysis.proven = true;
}

void conclude_bouncing(Analysis& analysis, const Proof& proof, Evidence& evidence) {
  const bool bounded = proof.bouncing().population == Bouncing::Population::bounded;
  analysis.bouncing = proof.bouncing();
  analysis.growth.reset();
  set_verdict(analysis, bounded ? Verdict::bounces : Verdict::grows, proof, evidence);
  if (bounded) {
    analysis.peak = evidence.peak();
    analysis.peak->exact = false;
  } else {
    mark_inexact(analysis, "growth");
    infer_law(analysis, evidence);
  }
}

}  // namespace

bool conclude(Analysis& analysis, const Proof& proof, Evidence& evidence) {
  if (std::holds_alternative<Bouncer>(proof.claim())) {
    conclude_bouncing(analysis, proof, evidence);
    return true;
  }
  const Snapshots& snapshots = proof.snapshots();
  if (const auto* figure = std::get_if<Figure>(&proof.claim());
      figure != nullptr && figure->order() > 0) {
    set_verdict(analysis, Verdict::grows, proof, evidence);
    Growth& growth = analysis.growth.emplace();
    growth.order = figure->order() == 1 ? Growth::Order::linear : Growth::Order::quadratic;
    // They stay marked until they are seen to account for the growth, so also after a stop.
    for (const std::string_view key : linear_growth_keys) {
      if (figure->order() == 1) mark_inexact(analysis, key);
    }
    evidence.reach(figure->time() + figure->period);
    describe_growth(growth, analysis, *figure, evidence.trend.samples(), evidence.run,
                    evidence.recogniser, snapshots);
    return true;
  }
  // A stop must not leave half of a settled pattern's description behind.
  Analysis settled = analysis;
  settled.growth.reset();  // It may have been inferred.
  std::optional<Integer> period_to_scan;
  const Rule& rule = evidence.snapshots.start().rule();
  if (const auto* const ash = std::get_if<Ash>(&proof.claim())) {
    describe_ash(settled, ash->objects, proof.course(), evidence);
  } else if (rule.grid() || !rule.is_plain()) {
    const auto& repeat = std::get<Repeat>(proof.claim());
    period_to_scan = describe_cycle(settled, repeat, snapshots, evidence);
    if (!rule.grid() && CellStepper::serves(rule)) {
      add_census_of_cycle(settled, repeat, snapshots, evidence);
    }
  } else {
    const auto [convoys, time] = convoys_of(proof, evidence);
    const std::optional<Integer> lifespan = exact_lifespan(convoys, time, snapshots);
    if (!lifespan) return false;
    describe_convoys(settled, convoys, *lifespan, snapshots, evidence);
    period_to_scan = 1;
    for (const Convoy& convoy : convoys) {
      period_to_scan = lcm(*period_to_scan, convoy.motion().period);
    }
  }
  std::ranges::sort(settled.ships, {}, [](const Ship& ship) {
    return std::tie(ship.released, ship.position.y, ship.position.x);
  });
  const bool dies =
      settled.final_population == 0 && (snapshots.start().rule().is_plain() ||
                                        is_extinct(snapshots.at(settled.lifespan.value_or(0))));
  set_verdict(settled, dies ? Verdict::dies : Verdict::settles, proof, evidence);
  analysis = std::move(settled);
  if (period_to_scan) find_extremes(analysis, *period_to_scan, snapshots, evidence);
  return true;
}

}  // namespace hashlife
