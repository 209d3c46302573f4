#include "engine/pattern/snapshots.hpp"

#include <cassert>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/waypoints.hpp"
#include "engine/rules/neighbourhood.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

Snapshots::Snapshots(const Pattern& start)
    : beat_(strobes(start.rule().table()) ? 2 : 1), kept_{{0, start}} {}

Pattern advanced(const Pattern& pattern, const Integer& generations) {
  Pattern later = jump_by_waypoints(pattern, generations, JumpFor::library, current_control());
  if (later.generation() - pattern.generation() != generations) throw Stopped();
  return later;
}

Integer Snapshots::time_of(const Pattern& pattern) const {
  return pattern.generation() - start().generation();
}

Pattern Snapshots::at(const Integer& time) const {
  assert(time >= 0);
  const auto& [kept_time, pattern] = *std::prev(kept_.upper_bound(time));
  return advanced(pattern, time - kept_time);
}

Pattern Snapshots::at(const Integer& time, const Pattern& nearby) const {
  const Integer near = time_of(nearby);
  const bool better = near <= time && near > std::prev(kept_.upper_bound(time))->first;
  return better ? advanced(nearby, time - near) : at(time);
}

void Snapshots::keep(const Pattern& pattern) {
  assert(time_of(pattern) >= 0);
  constexpr std::size_t max_kept = 128;
  const auto newest = kept_.emplace(time_of(pattern), pattern).first;
  const bool crowded = pattern.universe().usage().collections > 0;
  for (auto old = std::next(kept_.begin()); kept_.size() > (crowded ? max_kept / 16 : max_kept);) {
    old = old == newest ? std::next(old) : kept_.erase(old);
  }
}

Pattern Snapshots::pattern_of(const Cells& cells, const Integer& time, const Point& origin) const {
  return Access(start()).pattern_of(cells, origin, start().rule(), start().generation() + time);
}

Integer Snapshots::first_time(
    Integer after, Integer known,
    const std::function<bool(const Pattern&, const Integer&)>& test) const {
  assert(known >= 0);
  if (after < 0 && (known == 0 || test(start(), 0))) return 0;
  after = std::max<Integer>(after, 0);
  if (known - after <= 1) return known;
  // Strides double until one overshoots, and then halve. Each starts from the last failure.
  Pattern failing = at(after);
  for (Integer stride = 1; known - after > 1; stride *= 2) {
    stride = std::min(stride, power_of_two(bit_length(known - after - 1) - 1));
    const Pattern trial = at(after + stride, failing);
    if (test(trial, after + stride)) {
      known = after + stride;
    } else {
      after += stride;
      failing = trial;
    }
  }
  return known;
}

}  // namespace hashlife
