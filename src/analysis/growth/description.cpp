#include "analysis/growth/description.hpp"

#include <algorithm>
#include <map>

#include "analysis/ash/far_release.hpp"
#include "analysis/growth/growth_rules.hpp"
#include "analysis/growth/machines.hpp"
#include "analysis/growth/onset.hpp"
#include "analysis/proof/inexact.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"

namespace hashlife {
namespace {

/// Clears `exact` if a first release is not certain.
std::vector<Stream> streams_of(std::span<const Train> trains, const LateState& late,
                               const ObjectRecogniser& recogniser, bool& exact) {
  std::map<std::size_t, std::vector<const Train*>> by_corner;
  for (const Train& train : trains) {
    if (train.member.species->moves()) {
      by_corner[train.end.value_or(train.source)].push_back(&train);
    }
  }
  std::vector<Stream> streams;
  for (const auto& [corner, fleet] : by_corner) {
    std::vector<FarObject> leaders;
    for (const Train* const train : fleet) leaders.push_back(leading_member(*train, late));
    const auto company = [&, end = corner](const Integer& time, const Rect& area) {
      return late.seen_from(end, time, area);
    };
    const std::vector<FarRelease> releases = far_releases(leaders, late.figure().time(), company,
                                                          recogniser.stepper(), late.snapshots());
    for (std::size_t i = 0; i < fleet.size(); ++i) {
      exact = exact && releases[i].exact && fleet[i]->end;
      const Species& species = *leaders[i].species;
      const Rect box = leaders[i].box(releases[i].time);
      const std::string& code = recogniser.apgcode(species);
      streams.push_back({code,
                         recogniser.name(code),
                         motion_of(species.cycle),
                         fleet[i]->spacing.period,
                         releases[i].time,
                         {box.x, box.y},
                         leaders[i].lane()});
    }
  }
  std::ranges::sort(streams, {}, [](const Stream& stream) {
    return std::tie(stream.first_release, stream.motion.dy, stream.motion.dx, stream.period,
                    stream.lane);
  });
  return streams;
}

/// Counted over the period of each source, or the least multiple of it that makes the count whole.
std::vector<Debris> debris_of(std::span<const Train> trains, const LateState& late,
                              const ObjectRecogniser& recogniser) {
  std::map<std::tuple<std::size_t, Integer, std::string>, std::int64_t> by_source;
  for (const Train& train : trains) {
    const Species& species = *train.member.species;
    if (!species.moves()) {
      ++by_source[{train.source, train.spacing.period, recogniser.apgcode(species)}];
    }
  }
  std::map<std::pair<Integer, std::string>, std::int64_t> by_period;
  for (const auto& [key, count] : by_source) {
    const auto& [source, period, code] = key;
    const std::int64_t parts = narrow(gcd(Integer(count), period / late.motion(source).period));
    by_period[{period / parts, code}] += count / parts;
  }
  std::vector<Debris> debris;
  debris.reserve(by_period.size());
  for (const auto& [key, count] : by_period) {
    debris.push_back({key.second, recogniser.name(key.second), count, key.first});
  }
  std::ranges::stable_sort(
      debris, {}, [](const Debris& entry) { return std::pair(entry.period, -entry.count); });
  return debris;
}

std::optional<Motion> main_source(const std::vector<Machine>& machines) {
  if (machines.empty()) return std::nullopt;
  Motion motion = machines.front().motion;
  for (const Machine& machine : machines) {
    if (!moves(machine.motion)) motion.period = lcm(motion.period, machine.motion.period);
  }
  return motion;
}

/// What the ribbons gain beyond the lasting trains. Empty if those claim more than there is, or if
/// what is left over is not bound for any corner.
std::optional<std::vector<Debris>> in_transit(std::span<const Ribbon> ribbons, const Trains& trains,
                                              const Figure& figure,
                                              const ObjectRecogniser& recogniser) {
  Integer period = figure.period;
  for (const Train& train : trains.lasting) period = lcm(period, train.spacing.period);
  const auto code_of = [&](const FarObject& object) { return recogniser.apgcode(*object.species); };
  std::map<std::string, Integer> gains;
  for (const Ribbon& ribbon : ribbons) {
    for (const FarObject& object : ribbon.objects) gains[code_of(object)] += period / figure.period;
  }
  for (const Train& train : trains.lasting) {
    gains[code_of(train.member)] -= period / train.spacing.period;
  }
  std::vector<Debris> rest;
  for (const auto& [code, gain] : gains) {
    if (gain == 0) continue;
    const auto is_of_code = [&, &wanted = code](const Train& train) {
      return code_of(train.member) == wanted;
    };
    if (gain < 0 || std::ranges::none_of(trains.outbound, is_of_code)) return std::nullopt;
    const Integer common = gcd(gain, period);
    rest.push_back({code, recogniser.name(code), narrow(gain / common), period / common});
  }
  std::ranges::stable_sort(rest, {}, &Debris::period);
  return rest;
}

/// The front and the back, if the figure is one line whose ends go the same way.
std::optional<std::array<Motion, 2>> ends_of(const LateState& late) {
  const std::vector<Cell>& moves = late.figure().moves;
  if (moves.size() != 2 || turn_of({}, moves[0], moves[1]) != 0) return std::nullopt;
  if (lies_between(moves[1], {}, moves[0])) return std::array{late.motion(0), late.motion(1)};
  if (lies_between(moves[0], {}, moves[1])) return std::array{late.motion(1), late.motion(0)};
  return std::nullopt;
}

/// Returns its machines, in the order of growth.sources.
std::vector<Machine> describe_linear(Analysis& analysis, Growth& growth, const LateState& late,
                                     ObjectRecogniser& recogniser) {
  const std::vector<Ribbon> ribbons = read_ribbons(late, recogniser);
  const Trains trains = find_trains(ribbons, late);
  std::vector<Machine> machines = find_machines(trains, ribbons, late);
  // Guns come first, and then the longest periods.
  std::ranges::sort(machines, {}, [](const Machine& machine) {
    const Motion& motion = machine.motion;
    return std::tuple(moves(motion), Integer(-motion.period), motion.dy, motion.dx, machine.area.y,
                      machine.area.x);
  });
  bool releases_exact = true;
  growth.streams = streams_of(trains.lasting, late, recogniser, releases_exact);
  if (!releases_exact) mark_inexact(analysis, "growth.streams.first_release");
  growth.debris = debris_of(trains.lasting, late, recogniser);
  growth.source = main_source(machines);
  if (trains.lasting.empty()) growth.ends = ends_of(late);
  for (const Machine& machine : machines) {
    growth.sources.push_back(
        {machine.motion, std::nullopt, machine.makes_ships, machine.makes_debris});
  }

  const auto passing = in_transit(ribbons, trains, late.figure(), recogniser);
  growth.in_transit = passing.value_or(std::vector<Debris>());
  for (const Ribbon& ribbon : ribbons) {
    if (ribbon.rest != Ribbon::Rest::wick) continue;
    growth.wick_cells_per_generation =
        growth.wick_cells_per_generation.value_or(0) + ribbon.rest_cells_per_generation;
  }
  if (passing && trains.traced &&
      std::ranges::count(ribbons, Ribbon::Rest::unknown, &Ribbon::rest) == 0) {
    std::erase_if(analysis.inexact, [](const std::string& key) {
      return std::ranges::count(linear_growth_keys, key) != 0;
    });
  }
  return machines;
}

}  // namespace

void describe_growth(Growth& growth, Analysis& analysis, const Figure& figure,
                     std::span<const Sample> samples, const SettlingRun& run,
                     ObjectRecogniser& recogniser, const Snapshots& snapshots) {
  const bool linear = figure.order() == 1;
  const LateState late(figure, snapshots);
  const PopulationLaw law = late.law();
  growth.law = law;
  (linear ? growth.cells_per_generation : growth.quadratic_coefficient) = late.coefficient();
  const std::vector<Machine> machines =
      linear ? describe_linear(analysis, growth, late, recogniser) : std::vector<Machine>();

  growth.from = exact_onset(figure, snapshots);
  if (!growth.from) {
    growth.from = stepped_onset(run, samples);
    if (!growth.from) growth.from = sampled_onset(law, snapshots);
    if (growth.from) mark_inexact(analysis, "growth.from");
  }
  for (std::size_t i = 0; i < machines.size() && growth.from; ++i) {
    growth.sources[i].bounding_box = box_at(machines[i], *growth.from, late);
  }
  if (linear) measure_growth_rules(growth, figure, snapshots);
}

}  // namespace hashlife
