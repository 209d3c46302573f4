#include "analysis/growth/machines.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "analysis/objects/islands.hpp"
#include "base/limits.hpp"
#include "base/memory_account.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/rect.hpp"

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

/// The part that a train comes out of: it lies between the newest member and where the next would
/// be.
std::size_t maker_of(const Train& train, const std::vector<Island>& parts,
                     const std::vector<Rect>& boxes, const LateState& late) {
  const FarObject newest = last_member(train, train.source, late);
  const Point a = newest.first_cell(late.figure().time());
  const Point b = newest.repeated(train.spacing, 1).first_cell(late.figure().time());
  return std::ranges::min(std::views::iota(std::size_t{0}, parts.size()), {}, [&](std::size_t i) {
    // A ship can be whole some way from the last cells that had a hand in it.
    constexpr double slack = 8;
    return std::pair(std::max(slack, distance_between(boxes[i], a, b)),
                     -std::ssize(parts[i].cells));
  });
}

/// Whether a ribbon with no trains, such as a wick, is made at this end: the faster one.
bool stretches(std::size_t corner, std::size_t other, std::span<const Train> trains,
               const Figure& figure) {
  const auto on_course = [&](const Train& train, std::size_t i) {
    return i == train.source || i == train.end ||
           lies_between(figure.moves[i], figure.moves[train.source], figure.moves[train.end]);
  };
  const auto speed = [&](std::size_t i) {
    return std::max(std::abs(figure.moves[i].x), std::abs(figure.moves[i].y));
  };
  return speed(corner) >= speed(other) && std::ranges::none_of(trains, [&](const Train& train) {
           return on_course(train, corner) && on_course(train, other);
         });
}

}  // namespace

std::vector<Machine> find_machines(std::span<const Train> trains, const LateState& late) {
  std::vector<Machine> machines;
  for (std::size_t corner = 0; corner < late.figure().moves.size(); ++corner) {
    const bool makes_trains = std::ranges::count(trains, corner, &Train::source) != 0;
    const auto stretched = [&](std::size_t other) {
      return stretches(corner, other, trains, late.figure());
    };
    if (!makes_trains && std::ranges::none_of(late.neighbours(corner), stretched)) continue;

    const std::vector<Island> parts = parts_of_head(corner, late);
    if (parts.empty()) {
      machines.push_back(
          {corner, square_round(late.figure().corner(corner), late.reach()), late.motion(corner)});
      continue;
    }
    std::vector<Rect> boxes;
    std::ranges::transform(parts, std::back_inserter(boxes), &Island::box);
    std::set<std::size_t> makers;
    for (const Train& train : trains) {
      check_stop();
      if (train.source == corner && makers.size() < parts.size()) {
        makers.insert(maker_of(train, parts, boxes, late));
      }
    }
    if (makers.empty()) {
      const auto largest =
          std::ranges::max_element(parts, {}, [](const Island& part) { return part.cells.size(); });
      makers.insert(static_cast<std::size_t>(largest - parts.begin()));
    }
    for (const std::size_t i : makers) {
      machines.push_back(
          {corner, grown(boxes[i], 1), late.least_motion_in(boxes[i], late.motion(corner))});
    }
  }
  return machines;
}

std::optional<Rect> box_at(const Machine& machine, const Integer& time, const LateState& late) {
  const Motion& motion = machine.motion;
  const auto periods = floor_div<Integer>(time - late.figure().time(), motion.period);
  const Integer phase = time - late.figure().time() - periods * motion.period;
  const Pattern state = advanced(late.pattern(), phase);
  const Rect area = moved(machine.area, drift_of(motion, phase));
  const std::optional<Rect> box = without_ribbons(state, machine.corner, area, late).bounding_box();
  if (!box) return std::nullopt;
  return moved(*box, {periods * motion.dx, periods * motion.dy});
}

}  // namespace hashlife
