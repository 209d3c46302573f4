#include "engine/pattern/waypoints.hpp"

#include "base/clock.hpp"
#include "engine/field/field_run.hpp"
#include "engine/grids/bounded.hpp"
#include "engine/handover/plane_run.hpp"
#include "engine/kernels/range_stepper.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/rules/definition.hpp"
#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"

namespace hashlife {
namespace {

/// `watched` with a waypoint wherever it reports progress. pattern_at(done) is the pattern so far.
void add_waypoint(Control& watched, const Waypoint& waypoint,
                  std::function<Pattern(const Integer&)> pattern_at) {
  if (!waypoint) return;
  watched.progress = [&, progress = watched.progress,
                      pattern_at = std::move(pattern_at)](const Integer& done) {
    if (progress) progress(done);
    if (!waypoint([&] { return pattern_at(done); })) watched.deadline = Clock::time_point::min();
  };
}

/// Every state of `start` is one that its jumper knows. `rule` is that of the results.
class PatternJump {
 public:
  PatternJump(const Pattern& start, const Rule& rule)
      : access_(start), start_(start), rule_(rule), jumper_(access_.jumper(start.rule())) {}

  [[nodiscard]] Pattern on_plane(const Integer& generations, JumpFor asker, Control watched,
                                 const Waypoint& waypoint) const {
    Store& store = access_.store();
    const bool is_packed = jumper_.packing() != nullptr;
    Root tree(store,
              is_packed ? packed(jumper_, {store, access_.planes(start_)}) : access_.tree(start_));
    Root backward(store, is_packed ? Tree{} : access_.backward(start_));
    const bool is_excused = asker == JumpFor::library && jumper_.method() == Method::flat;
    PlaneRun run(jumper_, start_.rule(), tree, backward, odd(),
                 is_excused ? Method::automatic : jumper_.method(), watched);
    const auto pattern_at = [&](const Integer& done, bool is_last = false) {
      const Tree cells = run.reported_tree();
      if (is_packed) return pattern_of(unpacked(jumper_, {store, cells}), done);
      return access_.pattern(cells, rule_, start_.generation() + done,
                             is_last ? backward.tree() : Tree{});
    };
    add_waypoint(watched, waypoint, pattern_at);
    return pattern_at(run.advance(generations), true);
  }

  /// By a BoundedRun or a FieldRun, for which `more` goes after the rule.
  template <class Runner>
  [[nodiscard]] Pattern by(const Integer& generations, Control watched, const Waypoint& waypoint,
                           const auto&... more) const {
    PlaneRoots cells(access_.store(), access_.planes(start_));
    Runner run(jumper_, start_.rule(), more..., cells, odd(), watched);
    add_waypoint(watched, waypoint,
                 [&](const Integer& done) { return pattern_of(run.reported_cells(), done); });
    const Integer done = run.advance(generations);
    return pattern_of(cells.planes(), done);
  }

 private:
  [[nodiscard]] bool odd() const { return start_.generation() % 2 != 0; }

  [[nodiscard]] Pattern pattern_of(const Planes& planes, const Integer& done) const {
    const PlaneRoots held(access_.store(), planes);
    return access_.store().build([&] {
      return access_.pattern_of_states(held.planes(), rule_, start_.generation() + done);
    });
  }

  Access access_;
  const Pattern& start_;
  const Rule& rule_;
  Jumper& jumper_;
};

}  // namespace

Pattern jump_by_waypoints(const Pattern& start, const Integer& generations, JumpFor asker,
                          const Control& control, const Waypoint& waypoint) {
  if (generations < 0) throw InputError("a pattern cannot be advanced by a negative count");
  const Limits unstoppable;
  const Rule& rule = start.rule();
  if (generations == 0 && !rule.is_plain()) return start;
  const Pattern from = for_running(start);
  const PatternJump whole_jump(from, rule);
  const std::optional<Grid>& grid = rule.grid();
  if (grid) return whole_jump.by<BoundedRun>(generations, control, waypoint, *grid);
  if (rule.definition().ranged && !RangeStepper::serves(rule)) {
    return whole_jump.by<FieldRun>(generations, control, waypoint);
  }
  return whole_jump.on_plane(generations, asker, control, waypoint);
}

}  // namespace hashlife
