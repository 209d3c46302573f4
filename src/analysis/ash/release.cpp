#include "analysis/ash/release.hpp"

#include <algorithm>

#include "base/hash_map.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"

namespace hashlife {
namespace {

/// Whether, among `cells`, the ship is whole and nothing touches it.
bool flies_alone(const Cells& ship, const Cells& cells) {
  const auto touches = [&](Cell cell) {
    return std::ranges::any_of(std::array{-1, 0, 1}, [&](int dy) {
      const auto found = std::ranges::lower_bound(ship, cell + Cell{-1, dy});
      return found != ship.end() && *found <= cell + Cell{1, dy};
    });
  };
  const Box ring = box_of(ship).grown(1);
  return std::ranges::includes(cells, ship) && std::ranges::count_if(cells, [&](Cell cell) {
                                                 return ring.meets({cell, cell}) && touches(cell);
                                               }) == std::ssize(ship);
}

class Replay {
 public:
  Replay(std::span<const Object> ships, ObjectRecogniser& recogniser, const Snapshots& snapshots)
      : ships_(ships),
        recogniser_(recogniser),
        snapshots_(snapshots),
        stepper_(recogniser, Detail::none),
        releases_(ships.size(), 0),
        lifted_(ships.size()) {
    for (std::size_t i = 0; i < ships_.size(); ++i) {
      if (!in_place(i, snapshots_.start(), 0)) releases_[i] = 1;
    }
  }

  /// Goes on to `time` without stepping.
  void skip_to(Time time) {
    if (time <= now_) return;
    for (std::size_t i = 0; i < ships_.size(); ++i) {
      const auto test = [&](const Pattern& pattern, const Integer& moment) {
        return in_place(i, pattern, narrow(moment));
      };
      if (!test(state_at(time), time)) {
        releases_[i] = time + 1;
      } else if (releases_[i] > now_) {
        releases_[i] = narrow(snapshots_.first_time(now_, time, test));
      }
    }
    now_ = time;
  }

  /// Goes on to `time` or a little beyond, checking each generation.
  void step_to(Time time) {
    stepper_.start(cells_of(state_at(now_)), now_);
    for (std::int64_t rounds = 0, lift_count = -1; now_ < time; now_ = stepper_.time()) {
      if (++rounds % 16 == 0) check_stop();
      stepper_.step_round();
      if (lift_count != stepper_.lift_count()) note_lifted();
      lift_count = stepper_.lift_count();
      for (std::size_t i = 0; i < ships_.size(); ++i) {
        if (lifted_[i] == 0) watch_round(i);
      }
    }
    state_ = snapshots_.pattern_of(stepper_.cells(), now_);
  }

  [[nodiscard]] const std::vector<Time>& releases() const { return releases_; }

 private:
  const Pattern& state_at(Time time) { return state_ = snapshots_.at(time, state_); }

  [[nodiscard]] bool in_place(std::size_t i, const Pattern& pattern, Time time) const {
    const Cell first = ships_[i].first_cell(time);
    return pattern.alive({first.x, first.y}) &&
           flies_alone(ships_[i].cells(time),
                       cells_of(pattern.crop(rect_of(ships_[i].box(time).grown(1)))));
  }

  /// A lifted ship is far from the tiles' cells, and does not interact with the other lifted ones.
  void note_lifted() {
    HashMap<Cell, const Object*> by_cell;
    for (const Object& ship : stepper_.lifted()) by_cell[ship.first_cell(now_)] = &ship;
    for (std::size_t i = 0; i < ships_.size(); ++i) {
      const auto found = by_cell.find(ships_[i].first_cell(now_));
      lifted_[i] =
          found != by_cell.end() && found->second->cells(now_) == ships_[i].cells(now_) ? 1 : 0;
    }
  }

  /// Checks a ship through the round that has just been stepped.
  void watch_round(std::size_t i) {
    const Object& ship = ships_[i];
    const Tiles& tiles = stepper_.tiles();
    const Time end = stepper_.time();
    if (!tiles.alive(ship.first_cell(end)) ||
        !flies_alone(ship.cells(end), tiles.cells_in(ship.box(end).grown(1), false))) {
      releases_[i] = end + 1;
      return;
    }
    // Only cells this near can have reached its ring within the round.
    Box reach = ship.box(now_).grown(1);
    for (Time time = now_ + 1; time < end; ++time) {
      reach = reach.joined(ship.box(time).grown(1 + time - now_));
    }
    Cells cells = tiles.cells_in(reach, true);
    if (cells == ship.cells(now_)) return;
    for (Time time = now_ + 1; time < end; ++time) {
      cells = recogniser_.stepper().step(cells, time - 1);
      if (!flies_alone(ship.cells(time), cells)) releases_[i] = time + 1;
    }
  }

  std::span<const Object> ships_;
  ObjectRecogniser& recogniser_;
  const Snapshots& snapshots_;
  ShipLiftingStepper stepper_;
  std::vector<Time> releases_;  // One after the last time at which each was not in place.
  std::vector<char> lifted_;
  Time now_ = 0;
  Pattern state_ = snapshots_.start();
};

}  // namespace

std::vector<Time> release_times(std::span<const Object> ships, Time free_from,
                                std::span<const SettlingRun::Stretch> stretches,
                                ObjectRecogniser& recogniser, const Snapshots& snapshots) {
  if (ships.empty() || free_from == 0) return std::vector<Time>(ships.size(), 0);
  Replay replay(ships, recogniser, snapshots);
  for (const SettlingRun::Stretch& stretch : stretches) {
    if (stretch.first >= free_from) break;
    replay.skip_to(stretch.first);
    replay.step_to(std::min(stretch.last, free_from));
  }
  replay.skip_to(free_from);
  std::vector<Time> releases = replay.releases();
  for (Time& release : releases) release = std::min(release, free_from);
  return releases;
}

Integer release_time(const FarObject& ship, const Integer& free_from, const CellStepper& stepper,
                     const Snapshots& snapshots) {
  const auto nearby = [&](const Pattern& state, const Integer& time, std::int64_t reach) {
    const Rect box = ship.box(time);
    return cells_of(
        state.crop({box.x - reach, box.y - reach, box.width + 2 * reach, box.height + 2 * reach}),
        {box.x, box.y});
  };
  const auto own_cells = [&](const Integer& time, const Integer& counted_as_at) {
    const auto [phase, offset] = ship.pose(time);
    const Rect box = ship.box(counted_as_at);
    return moved(ship.species->cycle.phases[phase],
                 {narrow(offset.x - box.x), narrow(offset.y - box.y)});
  };
  const auto in_place = [&](const Pattern& state, const Integer& time) {
    return flies_alone(own_cells(time, time), nearby(state, time, 1));
  };
  Integer release = snapshots.first_time(-1, free_from, in_place);

  // It may yet brush past a spark, until it has had time to leave the place where it was made.
  constexpr Time stride = 16;
  constexpr Time longest_watch = 4096;
  Pattern state = snapshots.at(release);
  const Rect whole = state.bounding_box().value_or(Rect{});
  const Integer watch = std::min<Integer>(longest_watch, 4 * std::max(whole.width, whole.height));
  for (Integer now = release; now < std::min<Integer>(release + watch, free_from); now += stride) {
    Cells cells = nearby(state, now, 2 * stride + 1);
    const Time parity = bit(now, 0) ? 1 : 0;
    for (Time i = 1; i <= stride; ++i) {
      cells = stepper.step(cells, parity + i - 1);
      if (!flies_alone(own_cells(now + i, now), cells)) release = now + i + 1;
    }
    state = advanced(state, stride);
  }
  return std::min(release, free_from);
}

}  // namespace hashlife
