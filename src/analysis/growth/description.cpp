#include "analysis/growth/description.hpp"

#include <algorithm>
#include <map>

#include "analysis/ash/release.hpp"
#include "analysis/growth/machines.hpp"
#include "analysis/growth/onset.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"

namespace hashlife {
namespace {

std::vector<Stream> streams_of(std::span<const Train> trains, const LateState& late,
                               const ObjectRecogniser& recogniser) {
  std::vector<Stream> streams;
  for (const Train& train : trains) {
    const Species& species = *train.member.species;
    if (!species.moves()) continue;
    const FarObject leader = last_member(train, train.end, late);
    const Integer release =
        release_time(leader, late.figure().time(), recogniser.stepper(), late.snapshots());
    const Rect box = leader.box(release);
    const std::string& code = recogniser.apgcode(species);
    streams.push_back({code,
                       recogniser.name(code),
                       motion_of(species.cycle),
                       train.spacing.period,
                       release,
                       {box.x, box.y},
                       leader.lane()});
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

}  // namespace

void describe_growth(Growth& growth, const Figure& figure, std::span<const Sample> samples,
                     const SettlingRun& run, ObjectRecogniser& recogniser,
                     const Snapshots& snapshots) {
  const bool linear = figure.order() == 1;
  const LateState late(figure, snapshots);
  const PopulationLaw law = late.law();
  growth.law = law;
  (linear ? growth.cells_per_generation : growth.quadratic_coefficient) = late.coefficient();

  std::vector<Machine> machines;
  if (linear) {
    const std::vector<Train> trains = find_trains(late, recogniser);
    growth.debris = debris_of(trains, late, recogniser);
    machines = find_machines(trains, late);
    // Guns come first, and then the longest periods.
    std::ranges::sort(machines, {}, [](const Machine& machine) {
      const Motion& motion = machine.motion;
      return std::tuple(moves(motion), Integer(-motion.period), motion.dy, motion.dx,
                        machine.area.y, machine.area.x);
    });
    growth.source = main_source(machines);
    for (const Machine& machine : machines) {
      growth.sources.push_back({machine.motion, std::nullopt});
    }
    growth.streams = streams_of(trains, late, recogniser);
  }

  growth.from = stepped_onset(run, samples);
  if (!growth.from) growth.from = sampled_onset(law, snapshots);
  for (std::size_t i = 0; i < machines.size() && growth.from; ++i) {
    growth.sources[i].bounding_box = box_at(machines[i], *growth.from, late);
  }
}

}  // namespace hashlife
