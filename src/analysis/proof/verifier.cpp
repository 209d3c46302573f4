#include "analysis/proof/verifier.hpp"

#include <algorithm>
#include <set>

#include "analysis/objects/collision.hpp"
#include "base/memory_account.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/listed_cells.hpp"

namespace hashlife {
namespace {

/// Whatever the strategies have computed is then computed again, if it is needed.
Pattern with_nothing_memoised(const Pattern& start) {
  const Access access(start);
  access.store().forget_results();
  return start;
}

/// The theorems of figures and bouncers assume that a cell is one bit, and affects only its eight
/// neighbours.
bool is_plain_and_unbounded(const Pattern& start) {
  return !start.rule().grid() && without_idle_marks(start).rule().is_plain();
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

}  // namespace

std::optional<Course> verify_ash(const Ash& claim, const Cells& start, ObjectRecogniser& recogniser,
                                 bool with_releases, unsigned threads) {
  if (claim.time < 0 || claim.time > recogniser.stepper().last_time()) return std::nullopt;
  const CellStepper& stepper = recogniser.stepper();
  const Time beat = stepper.strobes() ? 2 : 1;
  std::set<const Species*> checked;
  for (const Object& object : claim.objects) {
    if (object.epoch % beat != 0 || object.species->period() % beat != 0 ||
        (checked.insert(object.species.get()).second &&
         !is_cycle(object.species->cycle, stepper))) {
      return std::nullopt;
    }
  }
  if (next_collision(claim.objects, stepper, claim.time)) return std::nullopt;
  return retrace(start, claim, recogniser, with_releases, threads);
}

std::optional<std::int64_t> verify_cycle(Time from, Time period, const Cells& start, Board& board) {
  if (from < 0 || period < 1) return std::nullopt;
  board.set(start);
  std::int64_t peak = 0;
  Board::Cells last_outside;
  Board::Cells first_inside;
  for (Time time = 0; time < from + period; board.step(time++ % 2 != 0)) {
    if (time % 256 == 255) check_stop();
    peak = std::max(peak, board.population());
    if (time == from - 1) last_outside = board.cells();
    if (time == from) first_inside = board.cells();
    if (from > 0 && time == from - 1 + period && board.cells() == last_outside) return std::nullopt;
  }
  return board.cells() == first_inside ? std::optional(peak) : std::nullopt;
}

bool fits(const Figure& figure, const Snapshots& snapshots) {
  if (!is_plain_and_unbounded(snapshots.start()) || !figure.is_spread_out() ||
      figure.period % snapshots.beat() != 0) {
    return false;
  }
  const Pattern state = snapshots.at(figure.time());
  if (!figure.draws(state, figure.stage)) return false;
  const Pattern next = advanced(state, figure.period);
  if (!figure.draws(next, figure.stage + 1)) return false;
  if (figure.order() == 0) return true;
  // Terms can cancel, so only the populations show that it grows as its order says.
  const Integer gain = next.population() - state.population();
  return figure.order() == 1
             ? gain > 0
             : advanced(next, figure.period).population() - next.population() > gain;
}

bool fits(const Bouncer& bouncer, const Snapshots& snapshots) {
  const Pattern& start = snapshots.start();
  const auto is_on_beat = [&](const Bouncer::Leg& leg) { return leg.time % snapshots.beat() == 0; };
  if (!is_plain_and_unbounded(start) || !bouncer.is_well_formed() ||
      !std::ranges::all_of(bouncer.legs, is_on_beat) || !bouncer.legs_are_spread_out() ||
      !bouncer.events_are_spread_out()) {
    return false;
  }
  // Each state that is advanced has by then been shown to be a true one, so none runs wild.
  const auto& [factor, size, margin, legs] = bouncer;
  Pattern state = snapshots.at(bouncer.time_of_round(size));
  for (std::size_t i = 0; i < legs.size(); ++i) {
    if (state != draw(legs[i], {margin, size - margin}) ||
        advanced(state, bouncer.period(i)) != draw(legs[i], {margin + 1, size - margin - 1})) {
      return false;
    }
    const Pattern end = draw(legs[i], {size - margin, margin});
    state = advanced(end.with_rule(start.rule()).with_generation(start.generation()),
                     bouncer.event_length(i));
  }
  return state == draw(legs.front(), {margin, factor * size + 1 - margin});
}

std::optional<Proof> Proof::verify(Claim claim, const Pattern& start) {
  if (const auto* const ash = std::get_if<Ash>(&claim)) {
    if (start.rule().grid() || !CellStepper::serves(start.rule()) || !is_listable(start)) {
      return std::nullopt;
    }
    const MemoryHold memory(3 * sizeof(Cell) * listed_size(start));
    ObjectRecogniser recogniser(start.rule(), start.generation() % 2 != 0);
    std::optional<Course> course =
        verify_ash(*ash, states_of(start), recogniser, true, Access(start).resources().threads);
    if (!course) return std::nullopt;
    Proof proof(std::move(claim), start);
    proof.course_ = std::move(*course);
    return proof;
  }
  Proof proof(std::move(claim), with_nothing_memoised(start));
  Snapshots& snapshots = proof.snapshots_;
  if (const auto* const repeat = std::get_if<Repeat>(&proof.claim_)) {
    if (repeat->from < 0 || repeat->motion.period < 1) return std::nullopt;
    const std::optional<Repeat> seen = repeat_after(repeat->from, repeat->motion.period, snapshots);
    if (!seen || seen->motion != repeat->motion) return std::nullopt;
    return proof;
  }
  if (const auto* const bouncer = std::get_if<Bouncer>(&proof.claim_)) {
    const auto population = fits(*bouncer, snapshots) ? bouncer->population() : std::nullopt;
    if (!population) return std::nullopt;
    proof.bouncing_ = {bouncer->factor, static_cast<int>(bouncer->legs.size()), *population};
    return proof;
  }
  const auto& figure = std::get<Figure>(proof.claim_);
  if (!figure.is_spread_out()) return std::nullopt;
  snapshots.keep(snapshots.at(figure.time()));
  if (!fits(figure, snapshots)) return std::nullopt;
  return proof;
}

std::optional<Proof> Proof::verify_period(const Integer& period, const Pattern& start) {
  Proof proof(Repeat{}, with_nothing_memoised(start));
  const std::optional<Repeat> seen =
      period < 1 ? std::nullopt : repeat_after(0, period, proof.snapshots_);
  if (!seen) return std::nullopt;
  proof.claim_ = *seen;
  return proof;
}

}  // namespace hashlife
