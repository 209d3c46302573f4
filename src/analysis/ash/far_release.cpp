#include "analysis/ash/far_release.hpp"

#include <algorithm>
#include <map>

#include "analysis/ash/release.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/pattern/listed_cells.hpp"

namespace hashlife {
namespace {

/// Near other cells, the ship's surroundings are stepped this far at a time.
constexpr int short_stride_log2 = 4;
constexpr Time short_stride = Time{1} << short_stride_log2;

class FarWatch {
 public:
  /// Bisection finds some time at which the ship comes free, and the watch goes on from there.
  FarWatch(const FarObject& ship, const Integer& free_from, const CellStepper& stepper,
           const Snapshots& snapshots)
      : ship_(ship),
        stepper_(stepper),
        free_from_(free_from),
        // Strides grow as the ship leaves the rest behind, so each doubling of time takes a few.
        strides_left_(4096 + 64 * bit_length(free_from)) {
    release_.time = snapshots.first_time(
        -1, free_from,
        [&](const Pattern& state, const Integer& time) { return in_place(state, time); });
    watched_to_ = release_.time - release_.time % short_stride;
  }

  [[nodiscard]] const Integer& watched_to() const { return watched_to_; }
  [[nodiscard]] FarRelease release() const {
    return {std::min(release_.time, free_from_), release_.exact};
  }

  /// The area in which its next stride needs the strangers, if it does.
  [[nodiscard]] std::optional<Rect> sight() const {
    if (watched_to_ < release_.time || longest_log2() == short_stride_log2) return std::nullopt;
    return near(power_of_two(longest_log2()));
  }

  /// Goes on as far as it can from the state at watched_to(). The `strangers` are the cells in
  /// which that differs from the company.
  void take_stride(const Pattern& state, const Pattern& strangers) {
    const Integer now = watched_to_;
    int log2 = longest_log2();
    const int tried = log2;
    while (log2 > short_stride_log2 &&
           (now < release_.time || !is_safe(state, strangers, power_of_two(log2)))) {
      --log2;
    }
    safe_log2_ = log2 == tried ? std::max(log2, safe_log2_) : log2;
    watched_to_ += power_of_two(log2);
    if (log2 == short_stride_log2) {
      const std::optional<Integer> last = last_disturbed(state, now, short_stride);
      if (last) release_.time = std::max<Integer>(release_.time, *last + 1);
    }
    if (--strides_left_ > 0 || watched_to_ >= free_from_) return;
    release_.exact = false;
    watched_to_ = free_from_;
  }

 private:
  /// HashLife shares the most between jumps that end on round times.
  [[nodiscard]] int longest_log2() const {
    return std::min(safe_log2_ + 1, watched_to_ == 0 ? short_stride_log2 : lowest_bit(watched_to_));
  }

  [[nodiscard]] Rect near(const Integer& generations) const {
    return grown(ship_.box(watched_to_), reach(generations));
  }

  [[nodiscard]] bool in_place(const Pattern& state, const Integer& time) const {
    return flies_alone(own_cells(time, time), nearby(state, time, 1));
  }

  /// The last time in (`now`, `now` + `count`] at which the ship is not in place.
  [[nodiscard]] std::optional<Integer> last_disturbed(const Pattern& state, const Integer& now,
                                                      Time count) const {
    std::optional<Integer> last;
    Cells cells = nearby(state, now, narrow(reach(count)));
    const Time parity = bit(now, 0) ? 1 : 0;
    for (Time i = 1; i <= count; ++i) {
      cells = stepper_.step(cells, parity + i - 1);
      if (!flies_alone(own_cells(now + i, now), cells)) last = now + i;
    }
    return last;
  }

  /// Whether nothing that could disturb the ship within `stride` is near, apart from its company.
  [[nodiscard]] bool is_safe(const Pattern& state, const Pattern& strangers,
                             const Integer& stride) const {
    // A wide area is dear to crop from a crowd, so a narrow one is tried first.
    const auto is_alone_for = [&](const Integer& generations) {
      return state.crop(near(generations)).population() ==
             ship_.species->cycle.phases[ship_.pose(watched_to_).phase].size();
    };
    return strangers.crop(near(stride)).empty() ||
           (is_alone_for(2 * short_stride) && is_alone_for(stride));
  }

  /// The ship and a disturbance may each go at the speed of light.
  static Integer reach(const Integer& generations) { return 2 * generations + 1; }

  [[nodiscard]] Cells nearby(const Pattern& state, const Integer& time, std::int64_t by) const {
    const Rect box = ship_.box(time);
    return cells_of(state.crop(grown(box, by)), {box.x, box.y});
  }

  [[nodiscard]] Cells own_cells(const Integer& time, const Integer& counted_as_at) const {
    const auto [phase, offset] = ship_.pose(time);
    const Rect box = ship_.box(counted_as_at);
    return moved(ship_.species->cycle.phases[phase],
                 {narrow(offset.x - box.x), narrow(offset.y - box.y)});
  }

  const FarObject& ship_;
  const CellStepper& stepper_;
  Integer free_from_;
  int strides_left_;
  FarRelease release_;
  Integer watched_to_;
  int safe_log2_ = short_stride_log2;
};

}  // namespace

std::vector<FarRelease> far_releases(std::span<const FarObject> ships, const Integer& free_from,
                                     const Company& company, const CellStepper& stepper,
                                     const Snapshots& snapshots) {
  if (free_from == 0 || ships.empty()) return std::vector<FarRelease>(ships.size());
  std::vector<FarWatch> watches;
  watches.reserve(ships.size());
  std::multimap<Integer, FarWatch*> due;
  for (const FarObject& ship : ships) {
    FarWatch& watch = watches.emplace_back(ship, free_from, stepper, snapshots);
    due.emplace(watch.watched_to(), &watch);
  }
  // All are watched in one pass through time.
  Pattern state = snapshots.at(due.begin()->first);
  while (due.begin()->first < free_from) {
    const Integer time = due.begin()->first;
    state = advanced(state, time - snapshots.time_of(state));
    std::vector<FarWatch*> turn;
    std::optional<Rect> sight;
    for (; !due.empty() && due.begin()->first == time; due.erase(due.begin())) {
      const std::optional<Rect> more = turn.emplace_back(due.begin()->second)->sight();
      if (more) sight = sight ? joined(*sight, *more) : *more;
    }
    // One comparison serves a crowd of ships, and covers only a little of a long puffer.
    const Pattern strangers =
        sight ? state.crop(*sight) ^ company(time, *sight) : Pattern(state.universe());
    for (FarWatch* const watch : turn) {
      check_stop();
      watch->take_stride(state, strangers);
      due.emplace(watch->watched_to(), watch);
    }
  }
  std::vector<FarRelease> releases;
  std::ranges::transform(watches, std::back_inserter(releases), &FarWatch::release);
  return releases;
}

}  // namespace hashlife
