#include "analysis/proof/verifier.hpp"

#include <algorithm>
#include <set>

#include "analysis/objects/collision.hpp"

namespace hashlife {
namespace {

bool holds(const Repeat& claim, const Snapshots& snapshots) {
  const Motion& motion = claim.motion;
  if (claim.from < 0 || motion.period < 1) return false;
  const Pattern before = snapshots.at(claim.from);
  // Nothing comes of nothing, whatever the background does.
  if (before.empty()) return motion.dx == 0 && motion.dy == 0;
  return motion_between(before, snapshots.at(claim.from + motion.period, before), motion.period) ==
         motion;
}

/// Whether the rule takes each phase to the next, starting at an even time.
bool is_cycle(const Cycle& cycle, const CellStepper& stepper) {
  for (std::size_t phase = 0; phase < cycle.phases.size(); ++phase) {
    const Cells next = stepper.step(cycle.phases[phase], static_cast<Time>(phase));
    const bool last = phase + 1 == cycle.phases.size();
    if (next !=
        (last ? moved(cycle.phases.front(), cycle.displacement) : cycle.phases[phase + 1])) {
      return false;
    }
  }
  return true;
}

bool holds(const Ash& claim, const Snapshots& snapshots) {
  const Pattern& start = snapshots.start();
  if (start.rule().grid() || claim.time < 0 || claim.time > max_time) return false;
  const CellStepper stepper(start.rule(), start.generation() % 2 != 0);
  std::set<const Species*> checked;
  for (const Object& object : claim.objects) {
    if (object.epoch % snapshots.beat() != 0 || object.species->period() % snapshots.beat() != 0) {
      return false;
    }
    if (checked.insert(object.species.get()).second && !is_cycle(object.species->cycle, stepper)) {
      return false;
    }
  }
  const Cells cells = cells_of(claim.objects, claim.time);
  return std::ranges::adjacent_find(cells) == cells.end() &&
         snapshots.pattern_of(cells, claim.time) == snapshots.at(claim.time) &&
         !next_collision(claim.objects, stepper, claim.time, 0);
}

bool holds(const Figure& claim, const Snapshots& snapshots) {
  if (snapshots.start().rule().grid() || !claim.is_spread_out() ||
      claim.period % snapshots.beat() != 0) {
    return false;
  }
  const auto is_drawn = [&](Pattern state, const Integer& stage) {
    for (const Figure::Term& term : claim.terms) {
      state = state ^ claim.draw(term, stage);
    }
    return state.empty();
  };
  const Pattern state = snapshots.at(claim.time());
  if (!is_drawn(state, claim.stage)) return false;
  const Pattern next = advanced(state, claim.period);
  if (!is_drawn(next, claim.stage + 1)) return false;
  if (claim.order() == 0) return true;
  // Terms can cancel, so only the populations show that it grows as its order says.
  const Integer gain = next.population() - state.population();
  return claim.order() == 1 ? gain > 0
                            : advanced(next, claim.period).population() - next.population() > gain;
}

}  // namespace

std::optional<Proof> Proof::verify(Claim claim, const Snapshots& snapshots) {
  if (!std::visit([&](const auto& one) { return holds(one, snapshots); }, claim)) {
    return std::nullopt;
  }
  return Proof(std::move(claim));
}

}  // namespace hashlife
