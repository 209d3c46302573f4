#include "analysis/ash/convoys.hpp"

#include <algorithm>
#include <map>

#include "analysis/objects/collision.hpp"
#include "analysis/objects/islands.hpp"
#include "analysis/objects/names.hpp"
#include "base/limits.hpp"
#include "base/memory_account.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "engine/pattern/size_and_motion.hpp"

namespace hashlife {
namespace {

struct TimeSpan {
  Integer first;
  Integer last;
};

/// Narrows `span` to the times at which two moving boxes are within two cells. False if none is
/// left.
bool narrow_to_passing(TimeSpan& span, const Rect& a, const Motion& a_motion, const Rect& b,
                       const Motion& b_motion) {
  const Integer scale = a_motion.period * b_motion.period;
  // a has moved by speed * t / scale relative to b, and they are near while that is from low to
  // high.
  const auto along = [&](Integer speed, Integer low, Integer high) {
    if (speed == 0) return low <= 0 && high >= 0;
    if (speed < 0) {
      std::tie(speed, low, high) = std::tuple<Integer, Integer, Integer>(-speed, -high, -low);
    }
    span.first = std::max(span.first, floor_div<Integer>(low * scale, speed));
    span.last = std::min<Integer>(span.last, floor_div<Integer>(high * scale, speed) + 1);
    return span.first <= span.last;
  };
  return along(a_motion.dx * b_motion.period - b_motion.dx * a_motion.period,
               b.x - a.x - a.width - interaction_distance,
               b.x + b.width - a.x + interaction_distance) &&
         along(a_motion.dy * b_motion.period - b_motion.dy * a_motion.period,
               b.y - a.y - a.height - interaction_distance,
               b.y + b.height - a.y + interaction_distance);
}

/// The times in `within` at which two convoys may touch, in order of their starts.
std::vector<TimeSpan> passings(std::span<const Convoy> convoys, const TimeSpan& within) {
  std::vector<std::vector<Rect>> sweeps;
  if (convoys.size() > 1) {
    std::ranges::transform(convoys, std::back_inserter(sweeps), &Convoy::sweeps);
  }
  std::vector<TimeSpan> spans;
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (const Rect& a : sweeps[i]) {
        check_stop();
        for (const Rect& b : sweeps[j]) {
          TimeSpan span = within;
          if (narrow_to_passing(span, a, convoys[i].motion(), b, convoys[j].motion())) {
            spans.push_back(span);
          }
        }
      }
    }
  }
  std::ranges::sort(spans, {}, &TimeSpan::first);
  return spans;
}

}  // namespace

Convoy::Convoy(const Pattern& cells, Integer time, const Motion& multiple,
               ObjectRecogniser& recogniser, const Snapshots& snapshots)
    : snapshots_(&snapshots),
      cells_(cells.with_generation(snapshots.start().generation() + time)),
      time_(std::move(time)),
      motion_(least_motion(cells_, multiple)) {
  take_apart(recogniser);
}

Pattern Convoy::at(const Integer& time) const {
  const auto periods = floor_div<Integer>(time - time_, motion_.period);
  const Integer generation = cells_.generation() + time - time_ - periods * motion_.period;
  if (generation < latest_.generation()) latest_ = cells_;
  latest_ = advanced(latest_, generation - latest_.generation());
  return latest_.shift(periods * motion_.dx, periods * motion_.dy);
}

void Convoy::take_apart(ObjectRecogniser& recogniser) {
  // A giant with a long period is one machine, and not worth listing to find that out.
  const Integer population = cells_.population();
  const bool all_phases_fit = population * motion_.period <= ObjectRecogniser::max_cycle_cells;
  if (population > max_listed_cells ||
      (population > 1 << 16 && motion_.period > 120 && !all_phases_fit)) {
    return;
  }

  const Integer even = time_ + time_ % 2;
  const MemoryHold memory(2 * sizeof(Cell) * population.convert_to<std::size_t>());
  constexpr Time longest_common_period = 128;
  std::vector<FarObject> objects;
  for (const Island& island :
       islands_of(at(even), max_time >> 16).value_or(std::vector<Island>())) {
    const auto holds = [&](const Separation& found) {
      return found.leftovers.empty() && !next_collision(found.objects, recogniser.stepper(), 0, 0);
    };
    Separation found = recogniser.separate(
        island.cells, 0, Effort::for_ash(longest_common_period, std::ssize(island.cells)));
    if (!holds(found)) {
      if (!all_phases_fit) return;
      Effort thorough{narrow(motion_.period), 4 * ObjectRecogniser::max_cycle_cells};
      found = recogniser.separate_by_envelope(island.cells, 0, thorough);
      if (!holds(found)) {
        // The parts of a Cordership are far apart, and only the whole of it repeats.
        found = {};
        if (!recogniser.identify(island.cells, 0, thorough, found.objects) || !holds(found)) return;
      }
    }
    for (const Object& object : found.objects) objects.emplace_back(object, island.origin, even);
  }
  objects_ = std::move(objects);
}

std::string Convoy::oversized_code(const Integer& time) const {
  return oversized_apgcode(moves(motion_), motion_.period,
                           motion_.period <= snapshots_->beat() ? at(time).population() : 0);
}

std::vector<Rect> Convoy::sweeps() const {
  constexpr std::size_t most_boxes = 1024;
  if (objects_.empty() || objects_.size() > most_boxes) {
    // Between samples, cells stray from the mean motion by at most two in a generation.
    const Integer stride = power_of_two(bit_length(motion_.period / 128));
    Rect whole = at(0).bounding_box().value_or(Rect{});
    for (Integer time = stride; time < motion_.period; time += stride) {
      const Point back{-motion_.dx * time / motion_.period, -motion_.dy * time / motion_.period};
      whole = joined(whole, moved(at(time).bounding_box().value_or(Rect{}), back));
    }
    return {grown(whole, 2 * stride + 1)};
  }
  std::vector<Rect> boxes;
  boxes.reserve(objects_.size());
  for (const FarObject& object : objects_) {
    const Box& sweep = object.species->sweep;
    boxes.push_back(grown(object.box(0), std::max(sweep.width(), sweep.height()) + 1));
  }
  return boxes;
}

std::optional<Integer> exact_lifespan(std::span<const Convoy> convoys, const Integer& known,
                                      const Snapshots& snapshots) {
  const auto agrees = [&](const Pattern& state, const Integer& time) {
    Pattern rest = state;
    for (const Convoy& convoy : convoys) {
      const Pattern cells = convoy.at(time);
      if (!(cells - rest).empty()) return false;
      rest = rest - cells;
    }
    return rest.empty();
  };
  // While the convoys are apart they evolve by the rule, so a pattern that agrees goes on agreeing.
  // Only as they pass can it differ for a while, and each such generation is checked.
  constexpr int most_checks = 1 << 15;
  Integer lifespan = snapshots.first_time(-1, known, agrees);
  Integer checked = lifespan;
  Pattern state = snapshots.start();
  int checks = 0;
  for (const TimeSpan& span : passings(convoys, {lifespan, known})) {
    for (Integer time = std::max<Integer>(span.first, checked + 1); time <= span.last + 1;
         time = checked + 1) {
      if (++checks > most_checks) return std::nullopt;
      checked = time;
      state = snapshots.at(time, state);
      if (!agrees(state, time)) checked = lifespan = snapshots.first_time(time, known, agrees);
    }
  }
  return lifespan;
}

std::vector<CensusEntry> census_of(std::span<const Convoy> convoys, const Integer& time,
                                   const ObjectRecogniser& recogniser) {
  std::map<std::string, std::int64_t> counts;
  for (const Convoy& convoy : convoys) {
    for (const FarObject& object : convoy.objects()) ++counts[recogniser.apgcode(*object.species)];
    if (convoy.objects().empty()) ++counts[convoy.oversized_code(time)];
  }
  std::vector<CensusEntry> census;
  census.reserve(counts.size());
  for (const auto& [code, count] : counts) census.push_back({code, recogniser.name(code), count});
  sort_census(census);
  return census;
}

}  // namespace hashlife
