#include "analysis/growth/machines.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "analysis/objects/islands.hpp"
#include "base/limits.hpp"
#include "base/memory_account.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/pattern/listed_cells.hpp"

namespace hashlife {
namespace {

/// How far a corner goes in less than its period, rounded down.
Point drift_of(const Motion& motion, const Integer& time) {
  return {floor_div<Integer>(motion.dx * time, motion.period),
          floor_div<Integer>(motion.dy * time, motion.period)};
}

/// The cells in an area by a corner, without those that its ribbons have there in any case.
Pattern without_ribbons(const Pattern& state, std::size_t corner, const Rect& area,
                        const LateState& late) {
  Pattern rest = state.crop(area);
  const Point here = late.figure().corner(corner);
  for (const std::size_t other : late.neighbours(corner)) {
    const Point there = repeat_place(late.figure(), std::array{corner, other}, 0).anchor;
    rest = rest - state.crop(moved(area, {there.x - here.x, there.y - here.y}))
                      .shift(here.x - there.x, here.y - there.y);
  }
  return rest;
}

/// The separate parts of a head, as they sweep about over its period.
std::vector<Island> parts_of_head(std::size_t corner, const LateState& late) {
  constexpr int most_samples = 48;
  const Motion& motion = late.motion(corner);
  const Rect area = square_round(late.figure().corner(corner), late.reach());
  const Time stride = narrow(power_of_two(bit_length(motion.period / most_samples)));
  Pattern state = late.pattern();
  Pattern swept = without_ribbons(state, corner, area, late);
  for (Time time = stride; time < motion.period; time += stride) {
    state = advanced(state, stride);
    const Point drift = drift_of(motion, time);
    swept =
        swept | without_ribbons(state, corner, moved(area, drift), late).shift(-drift.x, -drift.y);
  }
  if (swept.population() > max_listed_cells / 4) return {};
  const MemoryHold memory(4 * sizeof(Cell) * swept.population().convert_to<std::size_t>());
  // A signal within a machine may go half a cell in a generation between the samples.
  return islands_of(swept, 3 + stride / 2).value_or(std::vector<Island>());
}

/// Roughly how far a box is from the segment between two points; 0 if they meet.
double distance_between(const Rect& box, const Point& a, const Point& b) {
  const auto real = [](const Integer& value) { return value.convert_to<double>(); };
  const double x = real(2 * (box.x - a.x) + box.width) / 2;
  const double y = real(2 * (box.y - a.y) + box.height) / 2;
  const double dx = real(b.x - a.x);
  const double dy = real(b.y - a.y);
  const double along = std::clamp((x * dx + y * dy) / std::max(dx * dx + dy * dy, 1.0), 0.0, 1.0);
  return std::max({0.0, std::abs(x - along * dx) - real(box.width) / 2,
                   std::abs(y - along * dy) - real(box.height) / 2});
}

/// Whether a part of a head repeats by itself, and so makes nothing.
bool is_bystander(const Rect& box, std::size_t corner, const LateState& late) {
  const Pattern part = without_ribbons(late.pattern(), corner, box, late);
  const Motion& motion = late.motion(corner);
  return advanced(part, motion.period) == part.shift(motion.dx, motion.dy);
}

/// The machines among the parts of one head.
class MachineFinder {
 public:
  MachineFinder(std::size_t corner, const LateState& late) : corner_(corner), late_(late) {
    for (const Island& part : parts_of_head(corner, late)) {
      parts_.push_back({part.box(), std::ssize(part.cells)});
    }
  }

  /// The part that a train comes out of lies between the newest member and where the next would be.
  void add_maker(const Train& train) {
    auto distance = [&, line = std::optional<std::array<Point, 2>>()](const Rect& box) mutable {
      const Integer time = late_.figure().time();
      if (!line) {
        const FarObject newest = newest_member(train, late_);
        line = {newest.first_cell(time), newest.repeated(train.spacing, 1).first_cell(time)};
      }
      // A ship can be whole some way from the last cells that had a hand in it.
      constexpr double slack = 8;
      return std::max(slack, distance_between(box, (*line)[0], (*line)[1]));
    };
    Machine& machine = nearest(distance);
    (train.member.species->moves() ? machine.makes_ships : machine.makes_debris) = true;
    // The halves of a ship can be alike, and then the cells repeat before a whole one is made.
    const bool is_direct =
        train.end && std::ranges::count(late_.neighbours(corner_), *train.end) != 0;
    const Integer& period = train.spacing.period;
    if (is_direct && train.member.species->moves() && period > late_.motion(corner_).period) {
      machine.motion =
          motion_over(machine.motion, lcm(machine.motion.period, period)).value_or(machine.motion);
    }
  }

  void add_stretcher() {
    if (machines_.empty()) nearest([](const Rect&) { return 0.0; });
  }

  void list(std::vector<Machine>& machines) const {
    for (const auto& [part, machine] : machines_) machines.push_back(machine);
  }

 private:
  struct Part {
    Rect box;
    std::ptrdiff_t cells;
    bool is_bystander = false;
  };

  /// Of equals it takes the largest. Where no part will do, the machine is the whole head.
  Machine& nearest(std::function<double(const Rect&)> distance) {
    for (;;) {
      const auto best = std::ranges::min_element(parts_, {}, [&](const Part& part) {
        return std::tuple(part.is_bystander, parts_.size() > 1 ? distance(part.box) : 0,
                          -part.cells);
      });
      if (best == parts_.end() || best->is_bystander) {
        const Rect head = square_round(late_.figure().corner(corner_), late_.reach());
        return machines_.try_emplace(-1, Machine{corner_, head, late_.motion(corner_)})
            .first->second;
      }
      const std::ptrdiff_t index = best - parts_.begin();
      if (const auto known = machines_.find(index); known != machines_.end()) return known->second;
      best->is_bystander = parts_.size() > 1 && is_bystander(best->box, corner_, late_);
      if (best->is_bystander) continue;
      return machines_[index] = {corner_, grown(best->box, 1),
                                 late_.least_motion_in(best->box, late_.motion(corner_))};
    }
  }

  std::size_t corner_;
  const LateState& late_;
  std::vector<Part> parts_;
  std::map<std::ptrdiff_t, Machine> machines_;
};

/// A wick is stretched by each end that moves away from the other.
bool stretches(std::size_t corner, const Ribbon& ribbon, const Figure& figure) {
  const auto [a, b] = ribbon.corners;
  if (ribbon.rest == Ribbon::Rest::nothing) return false;
  const Cell move = figure.moves[corner];
  const Cell away = move - figure.moves[corner == a ? b : a];
  return move.x * away.x + move.y * away.y > 0;
}

}  // namespace

std::vector<Machine> find_machines(const Trains& trains, std::span<const Ribbon> ribbons,
                                   const LateState& late) {
  std::map<std::size_t, MachineFinder> heads;
  const auto head = [&](std::size_t corner) -> MachineFinder& {
    check_stop();
    return heads.try_emplace(corner, corner, late).first->second;
  };
  for (const std::vector<Train>* const list : {&trains.lasting, &trains.outbound}) {
    for (const Train& train : *list) head(train.source).add_maker(train);
  }
  for (const Ribbon& ribbon : ribbons) {
    for (const std::size_t corner : ribbon.corners) {
      if (stretches(corner, ribbon, late.figure())) head(corner).add_stretcher();
    }
  }
  std::vector<Machine> machines;
  for (const auto& [corner, finder] : heads) finder.list(machines);
  return machines;
}

std::optional<Rect> box_at(const Machine& machine, const Integer& time, const LateState& late) {
  const Motion& motion = machine.motion;
  const auto periods = floor_div<Integer>(time - late.figure().time(), motion.period);
  const Integer phase = time - late.figure().time() - periods * motion.period;
  const Pattern state = advanced(late.pattern(), phase);
  const Rect area = moved(machine.area, drift_of(motion, phase));
  const Pattern regular = without_ribbons(state, machine.corner, area, late)
                              .shift(periods * motion.dx, periods * motion.dy);
  return (regular & late.snapshots().at(time)).bounding_box();
}

}  // namespace hashlife
