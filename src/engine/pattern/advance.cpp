#include "engine/pattern/advance.hpp"

#include "engine/pattern/orbit_finder.hpp"
#include "engine/rules/definition.hpp"
#include "hashlife/limits.hpp"

namespace hashlife {
namespace {

/// The state at the last whole period up to `target`, and from there on, comes from the anchor.
/// So every remainder shares the anchor's results, however far the pattern has flown.
Pattern follow(const Orbit& orbit, const Pattern& reached, const Integer& first,
               const Integer& target, const Control& control, const Waypoint& waypoint) {
  const Motion& motion = orbit.motion;
  Integer periods = (target - orbit.anchor.generation()) / motion.period;
  if (periods < 1 || orbit.anchor.generation() + periods * motion.period < reached.generation()) {
    periods = 0;
  }
  const Pattern& from = periods == 0 ? reached : orbit.anchor;
  const Integer skipped = periods * motion.period;
  const auto placed = [&](const Pattern& state) {
    if (periods == 0) return state;
    return state.shift(periods * motion.dx, periods * motion.dy)
        .with_generation(state.generation() + skipped);
  };
  Control onward = control;
  if (control.progress) {
    onward.progress = [&](const Integer& done) {
      control.progress(from.generation() + skipped + done - first);
    };
  }
  return placed(jump_by_waypoints(from, target - from.generation() - skipped, JumpFor::user, onward,
                                  [&](const std::function<Pattern()>& so_far) {
                                    return !waypoint || waypoint([&] { return placed(so_far()); });
                                  }));
}

}  // namespace

Pattern advance_by_waypoints(const Pattern& start, const Integer& generations,
                             const Control& control, const Waypoint& waypoint) {
  // A run on a bounded grid finds its own cycles. Looking for an orbit pays where ships and
  // oscillators are what people run.
  const Rule& rule = start.rule();
  if (rule.grid() || !(rule.is_plain() || rule.definition().ranged) || generations <= 0) {
    return jump_by_waypoints(start, generations, JumpFor::user, control, waypoint);
  }
  const Limits unstoppable;
  const Access access(start);
  std::shared_ptr<const Orbit>& orbit = access.orbit(start);
  Pattern reached = start;
  if (!orbit) {
    OrbitFinder finder(start, generations, control);
    Integer done;
    Control watched = control;
    watched.progress = [&](const Integer& so_far) {
      done = so_far;
      if (control.progress) control.progress(done);
    };
    reached = jump_by_waypoints(start, generations, JumpFor::user, watched,
                                [&](const std::function<Pattern()>& so_far) {
                                  if (waypoint && !waypoint(so_far)) return false;
                                  if (!orbit) orbit = finder.look(done, so_far);
                                  return !orbit;
                                });
    if (!orbit) return reached;
  }
  reached = follow(*orbit, reached, start.generation(), start.generation() + generations, control,
                   waypoint);
  access.orbit(reached) = orbit;
  return reached;
}

Pattern Pattern::advance(const Integer& generations, const Control& control) const {
  return advance_by_waypoints(*this, generations, control, nullptr);
}

}  // namespace hashlife
