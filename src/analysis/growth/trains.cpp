#include "analysis/growth/trains.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "analysis/growth/ribbon_objects.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"

namespace hashlife {
namespace {

Integer length_of(const Point& vector) { return std::max(abs(vector.x), abs(vector.y)); }

/// Where an object of a ribbon was made, and after how many generations its like is made again.
struct Making {
  std::size_t source;
  Integer period;

  friend bool operator<(const Making& a, const Making& b) { return a.source < b.source; }
};

/// Follows an object's lane back from `end`, through each corner that it merely passes.
Making trace_back(const FarObject& object, std::size_t end, std::size_t source,
                  const LateState& late) {
  const Figure& figure = late.figure();
  const auto pace_of = [&](std::size_t corner) {
    const Cell apart = figure.moves[corner] - figure.moves[end];
    return Integer(std::max(std::abs(apart.x), std::abs(apart.y)));
  };
  // The object's like is found again at each multiple of `spacing` cells.
  for (Integer spacing = pace_of(source);; spacing = lcm(spacing, pace_of(source))) {
    const Making making{source, figure.period * spacing / pace_of(source)};
    const std::vector<std::size_t> neighbours = late.neighbours(source);
    const auto beyond = std::ranges::find_if(neighbours, [&](std::size_t corner) {
      return lies_between(figure.moves[source], figure.moves[end], figure.moves[corner]);
    });
    if (beyond == neighbours.end()) return making;
    const Point here = object.first_cell(figure.time());
    const Point there = repeat_place(figure, std::array{source, *beyond}, 0).anchor;
    const Cell apart = figure.moves[source] - figure.moves[end];
    const Motion step{0, apart.x * spacing / pace_of(source), apart.y * spacing / pace_of(source)};
    const Integer steps = length_of({there.x - here.x, there.y - here.y}) / spacing;
    if (!object.repeated(step, steps).is_in(late.pattern(), figure.time())) return making;
    source = *beyond;
  }
}

/// Groups ships that are each made once in `whole` into trains of the shortest periods.
void group_ships(const std::vector<FarObject>& ships, const Motion& whole, const Train& like,
                 const LateState& late, std::vector<Train>& trains) {
  const Integer time = late.figure().time();
  std::set<std::pair<Integer, Integer>> taken;
  const auto place = [&](const FarObject& ship) {
    const Point cell = ship.first_cell(time);
    return std::pair(cell.x, cell.y);
  };
  for (auto parts = std::ssize(ships); parts >= 1; --parts) {
    if (whole.period % (parts * late.snapshots().beat()) != 0) continue;
    const std::optional<Motion> spacing = motion_over(whole, whole.period / parts);
    if (!spacing) continue;
    for (const FarObject& ship : ships) {
      check_stop();
      const auto is_free = [&](std::ptrdiff_t i) {
        const FarObject member = ship.repeated(*spacing, i);
        return !taken.contains(place(member)) && member.is_in(late.pattern(), time);
      };
      if (!std::ranges::all_of(std::views::iota(std::ptrdiff_t{0}, parts), is_free)) continue;
      for (auto i = -2 * parts; i <= 2 * parts; ++i) {
        taken.insert(place(ship.repeated(*spacing, i)));
      }
      trains.push_back({ship, *spacing, like.source, like.end});
    }
  }
}

}  // namespace

std::vector<Train> find_trains(const LateState& late, ObjectRecogniser& recogniser) {
  const Figure& figure = late.figure();
  std::vector<Train> trains;
  for (std::size_t end = 0; end < figure.moves.size(); ++end) {
    for (const std::size_t next : late.neighbours(end)) {
      std::map<Making, std::vector<FarObject>> by_source;
      for (const FarObject& object : objects_in_repeat(end, next, late, recogniser)) {
        check_stop();
        by_source[trace_back(object, end, next, late)].push_back(object);
      }
      const Cell repeat = figure.moves[next] - figure.moves[end];
      for (auto& [making, objects] : by_source) {
        // All that the source makes in that period may take up several repeats of this ribbon.
        const Cell move = figure.moves[making.source];
        const Motion whole{making.period, making.period * move.x / figure.period,
                           making.period * move.y / figure.period};
        const Cell apart = move - figure.moves[end];
        const Integer repeats = making.period * length_of({apart.x, apart.y}) / figure.period /
                                length_of({repeat.x, repeat.y});
        const std::size_t count = objects.size();
        if (repeats * count > max_listed_cells / 64) continue;
        for (std::size_t i = count; i < repeats * count; ++i) {
          objects.push_back(objects[i - count].repeated({0, repeat.x, repeat.y}, 1));
        }
        const Train like{objects.front(), whole, making.source, end};
        if (moves(late.motion(end))) {
          group_ships(objects, whole, like, late, trains);
        } else {
          for (const FarObject& object : objects) {
            trains.push_back({object, whole, like.source, end});
          }
        }
      }
    }
  }
  return trains;
}

FarObject last_member(const Train& train, std::size_t towards, const LateState& late) {
  const Integer time = late.figure().time();
  const int sign = towards == train.source ? 1 : -1;
  const auto member = [&](const Integer& i) {
    return train.member.repeated(train.spacing, sign * i);
  };
  const auto is_there = [&](const Integer& i) { return member(i).is_in(late.pattern(), time); };

  // Members are evenly spaced only at the phases that they share, so distance is taken over many.
  const Time many = train.member.species->period();
  const Point here = member(0).first_cell(time);
  const Point further = member(many).first_cell(time);
  const Integer spread = length_of({further.x - here.x, further.y - here.y});
  const Point corner = late.figure().corner(towards);
  const Integer distance = length_of({corner.x - here.x, corner.y - here.y});
  Integer present = std::max<Integer>(0, (distance - late.reach()) * many / spread - 1);
  const Integer sure = present;
  for (Integer absent = (distance + late.reach()) * many / spread + 2; absent - present > 1;) {
    const Integer middle = (present + absent) / 2;
    (is_there(middle) ? present : absent) = middle;
  }
  // Bisection can land beyond a gap, as where a gun starts with a stutter.
  const int checks = train.member.species->moves() ? 256 : 2;
  for (Integer i = present; i > sure && present - i < checks; --i) {
    if (!is_there(i)) present = i - 1;
  }
  return member(present);
}

}  // namespace hashlife
