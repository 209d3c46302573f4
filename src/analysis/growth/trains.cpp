#include "analysis/growth/trains.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>
#include <set>

#include "analysis/ash/release.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/pattern/listed_cells.hpp"

namespace hashlife {
namespace {

Integer length_of(const Point& vector) { return std::max(abs(vector.x), abs(vector.y)); }

/// Velocities are compared as moves over a time that suits both the figure and an object.
class RelativePace {
 public:
  RelativePace(const FarObject& object, const Figure& figure)
      : figure_(figure), time_(std::lcm(figure.period, object.species->period())) {
    const Cycle& cycle = object.species->cycle;
    move_ = cycle.displacement * (time_ / cycle.period());
  }

  [[nodiscard]] Time time() const { return time_; }
  /// How far a corner gains on the object in that time.
  [[nodiscard]] Point gain(std::size_t corner) const {
    const Cell gain = figure_.moves[corner] * (time_ / figure_.period) - move_;
    return {gain.x, gain.y};
  }
  /// 1 if the object leaves one corner for the other, -1 if it comes from there, and otherwise 0.
  [[nodiscard]] int leaves(std::size_t corner, std::size_t other) const {
    const Cell along = figure_.moves[corner] - figure_.moves[other];
    const Point away = gain(corner);
    return Integer(away.x * along.x + away.y * along.y).sign();
  }

 private:
  const Figure& figure_;
  Time time_;
  Cell move_;
};

/// Where an object of a ribbon was made, and after how many generations its like is made again.
struct Making {
  std::size_t source;
  std::optional<std::size_t> end;
  Integer period;
  Integer repeats;  ///< Of the ribbon, that all which is made in that period takes up.

  friend bool operator<(const Making& a, const Making& b) {
    return std::tie(a.source, a.end, a.period, a.repeats) <
           std::tie(b.source, b.end, b.period, b.repeats);
  }
};

/// Follows an object's lane back from the ribbon between `from` and `source`, through each corner
/// that it merely passes. Clears `traced` if only some of its like pass one.
Making trace_back(const FarObject& object, std::size_t from, std::size_t source,
                  const LateState& late, bool& traced) {
  constexpr int most_copies_checked = 64;
  const Figure& figure = late.figure();
  const RelativePace pace(object, figure);
  const Cell along = figure.moves[source] - figure.moves[from];
  const Integer repeat = length_of({along.x, along.y});
  const auto end = pace.leaves(from, source) == 0 ? std::optional(from) : std::nullopt;
  // The object's like is found again at each multiple of `spacing` cells.
  for (Integer spacing = repeat;;) {
    const Integer gain = length_of(pace.gain(source));
    spacing = lcm(spacing, gain);
    Making making{source, end, pace.time() * spacing / gain, spacing / repeat};
    const std::vector<std::size_t> neighbours = late.neighbours(source);
    const auto beyond = std::ranges::find_if(neighbours, [&](std::size_t corner) {
      return lies_between(figure.moves[source], figure.moves[from], figure.moves[corner]);
    });
    if (beyond == neighbours.end()) return making;
    const Point here = object.first_cell(figure.time());
    const Point there = repeat_place(figure, std::array{source, *beyond}, 0).anchor;
    const Motion step{0, along.x * making.repeats, along.y * making.repeats};
    const Integer steps = length_of({there.x - here.x, there.y - here.y}) / spacing;
    const auto passes = [&](int copy) {
      return object.repeated(step, steps + copy).is_in(late.pattern(), figure.time());
    };
    const Cell further = figure.moves[*beyond] - figure.moves[source];
    const Integer kinds = lcm(spacing, length_of({further.x, further.y})) / spacing;
    for (int copy = 1; copy < std::min<Integer>(kinds, most_copies_checked); ++copy) {
      traced = traced && passes(copy) == passes(0);
    }
    if (!passes(0)) return making;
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

/// For the objects of one repeat that share a making, and are left behind for good.
void add_lasting(std::vector<FarObject> objects, const Making& making, Cell repeat,
                 const LateState& late, Trains& trains) {
  const Figure& figure = late.figure();
  const Cell move = figure.moves[making.source];
  const Motion whole{making.period, making.period * move.x / figure.period,
                     making.period * move.y / figure.period};
  const std::size_t count = objects.size();
  if (making.repeats * count > max_listed_cells / 64) {
    trains.traced = false;
    return;
  }
  for (std::size_t i = count; i < making.repeats * count; ++i) {
    objects.push_back(objects[i - count].repeated({0, repeat.x, repeat.y}, 1));
  }
  std::vector<FarObject> ships;
  for (const FarObject& object : objects) {
    if (object.species->moves()) {
      ships.push_back(object);
    } else {
      trains.lasting.push_back({object, whole, making.source, making.end});
    }
  }
  group_ships(ships, whole, {objects.front(), whole, making.source, making.end}, late,
              trains.lasting);
}

/// Members in one phase are evenly spaced: so many members apart, and by this step.
std::pair<Time, Point> like_members(const Train& train, const Integer& time) {
  const Time period = train.member.species->period();
  const Time many = period / narrow(gcd(Integer(period), train.spacing.period));
  const Point here = train.member.first_cell(time);
  const Point there = train.member.repeated(train.spacing, many).first_cell(time);
  return {many, {there.x - here.x, there.y - here.y}};
}

/// About how many members lie between the known one and a place.
Integer members_to(const Point& place, const Integer& beyond, const Train& train,
                   const Integer& time) {
  const auto [many, step] = like_members(train, time);
  const Point here = train.member.first_cell(time);
  return (length_of({place.x - here.x, place.y - here.y}) + beyond) * many / length_of(step);
}

}  // namespace

Trains find_trains(std::span<const Ribbon> ribbons, const LateState& late) {
  const Figure& figure = late.figure();
  Trains trains;
  for (const Ribbon& ribbon : ribbons) {
    for (const auto& [from, next] :
         {ribbon.corners, std::array{ribbon.corners[1], ribbon.corners[0]}}) {
      std::map<Making, std::vector<FarObject>> lasting;
      for (const FarObject& object : ribbon.objects) {
        check_stop();
        const RelativePace pace(object, figure);
        if (pace.leaves(next, from) <= 0) continue;
        const Making making = trace_back(object, from, next, late, trains.traced);
        if (pace.leaves(from, next) >= 0) {
          lasting[making].push_back(object);
        } else if (making.source == next) {
          const Cell move = figure.moves[next] * (pace.time() / figure.period);
          trains.outbound.push_back({object, {pace.time(), move.x, move.y}, next, std::nullopt});
        }
      }
      for (const auto& [making, objects] : lasting) {
        add_lasting(objects, making, figure.moves[next] - figure.moves[from], late, trains);
      }
    }
  }
  return trains;
}

FarObject newest_member(const Train& train, const LateState& late) {
  const Integer time = late.figure().time();
  const auto member = [&](const Integer& i) { return train.member.repeated(train.spacing, i); };
  const auto is_there = [&](const Integer& i) { return member(i).is_in(late.pattern(), time); };
  const Point corner = late.figure().corner(train.source);
  const Integer sure = std::max<Integer>(0, members_to(corner, -late.reach(), train, time) - 1);
  Integer present = sure;
  for (Integer absent = members_to(corner, late.reach(), train, time) + 2; absent - present > 1;) {
    const Integer middle = (present + absent) / 2;
    (is_there(middle) ? present : absent) = middle;
  }
  // Bisection can land on a part of the machine that looks like a member.
  const int checks = train.member.species->moves() ? 256 : 2;
  for (Integer i = present; i > sure && present - i < checks; --i) {
    if (!is_there(i)) present = i - 1;
  }
  return member(present);
}

FarObject leading_member(const Train& train, const LateState& late) {
  const Integer time = late.figure().time();
  const auto member = [&](const Integer& i) { return train.member.repeated(train.spacing, -i); };
  const Cycle& cycle = train.member.species->cycle;
  const Point front{time * cycle.displacement.x / cycle.period(),
                    time * cycle.displacement.y / cycle.period()};
  if (!train.end) return member(members_to(front, 0, train, time));

  // blocks[j] has 2^j groups of members. Each that is there whole is passed over at once, so no gap
  // is missed, however many members there are.
  const auto [many, step] = like_members(train, time);
  Integer count = std::max<Integer>(0, members_to(front, -late.reach(), train, time) - 1);
  std::vector<Point> cells;
  for (Time i = 1; i <= many; ++i) {
    const auto [phase, offset] = member(count + i).pose(time);
    for (const Cell cell : cycle.phases[phase]) {
      cells.push_back({offset.x + cell.x, offset.y + cell.y});
    }
  }
  const auto ahead = [&, &by = step](const Pattern& block, const Integer& groups) {
    check_stop();
    return block.shift(-groups * by.x, -groups * by.y);
  };
  const auto is_there = [&](const Pattern& block) { return (block - late.pattern()).empty(); };
  std::vector<Pattern> blocks{Pattern(late.pattern().universe(), cells)};
  while (is_there(blocks.back())) {
    const Pattern& block = blocks.back();
    blocks.push_back(block | ahead(block, power_of_two(static_cast<int>(blocks.size()) - 1)));
  }
  Integer groups = 0;
  for (int j = static_cast<int>(blocks.size()) - 2; j >= 0; --j) {
    if (is_there(ahead(blocks[static_cast<std::size_t>(j)], groups))) groups += power_of_two(j);
  }
  count += groups * many;
  while (member(count + 1).is_in(late.pattern(), time)) ++count;
  // Its cells may be there only as a part of something else.
  const auto is_alone = [&](const FarObject& ship) {
    const auto [phase, offset] = ship.pose(time);
    return flies_alone(cycle.phases[phase],
                       cells_of(late.pattern().crop(grown(ship.box(time), 1)), offset));
  };
  for (int tries = 0; tries < 256 && !is_alone(member(count)); ++tries) --count;
  return member(count);
}

}  // namespace hashlife
