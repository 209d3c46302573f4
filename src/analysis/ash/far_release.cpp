#include "analysis/ash/far_release.hpp"

#include <algorithm>

#include "analysis/ash/release.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/rect.hpp"

namespace hashlife {
namespace {

/// Near other cells, the ship's surroundings are stepped this far at a time.
constexpr int short_stride_log2 = 4;
constexpr Time short_stride = Time{1} << short_stride_log2;

class FarWatch {
 public:
  FarWatch(const FarObject& ship, const CellStepper& stepper) : ship_(ship), stepper_(stepper) {}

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
  [[nodiscard]] bool is_safe(const Pattern& state, const Pattern& company, const Integer& now,
                             const Integer& stride) const {
    const Rect near = grown(ship_.box(now), reach(stride));
    const Pattern cells = state.crop(near);
    return cells.population() == ship_.species->cycle.phases[ship_.pose(now).phase].size() ||
           cells == company.crop(near);
  }

 private:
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
};

}  // namespace

FarRelease far_release(const FarObject& ship, const Integer& free_from,
                       const std::function<Pattern(const Integer&)>& company,
                       const CellStepper& stepper, const Snapshots& snapshots) {
  const FarWatch watch(ship, stepper);
  // Bisection finds some time at which it comes free, and the watch goes on from there.
  Integer release = snapshots.first_time(
      -1, free_from,
      [&](const Pattern& state, const Integer& time) { return watch.in_place(state, time); });
  // Strides grow as the ship leaves the rest behind, so each doubling of time takes a few.
  int strides_left = 4096 + 64 * bit_length(free_from);
  Pattern state = snapshots.at(release);
  Pattern expected = company(release);
  for (Integer now = release; now < free_from;) {
    if (--strides_left < 0) return {release, false};
    // HashLife shares the most between jumps that end on round times.
    const int roundness = now == 0 ? bit_length(free_from) : lowest_bit(now);
    int log2 = short_stride_log2;
    while (log2 < roundness && watch.is_safe(state, expected, now, power_of_two(log2 + 1))) ++log2;
    Integer stride = power_of_two(log2);
    if (log2 == short_stride_log2) {
      stride -= now % short_stride;
      if (const auto last = watch.last_disturbed(state, now, narrow(stride))) release = *last + 1;
    }
    now += stride;
    state = advanced(state, stride);
    expected = advanced(expected, stride);
  }
  return {std::min(release, free_from)};
}

}  // namespace hashlife
