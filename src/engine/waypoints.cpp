#include "base/clock.hpp"
#include "engine/engine.hpp"
#include "hashlife/error.hpp"
#include "jumping/jump.hpp"
#include "stepping/bounded.hpp"

namespace hashlife {

Pattern jump_by_waypoints(const Pattern& start, const Integer& generations, const Control& control,
                          const Waypoint& waypoint) {
  if (generations < 0) throw InputError("a pattern cannot be advanced by a negative count");
  const Access access(start);
  const Rule& rule = start.rule();
  Jumper& jumper = access.jumper(rule);
  Root tree(access.store(), access.tree(start));
  Root backward(access.store(), access.backward(start));
  const bool odd = start.generation() % 2 != 0;

  std::optional<BoundedRun> bounded;
  Control watched = control;
  if (waypoint) {
    watched.progress = [&](const Integer& done) {
      if (control.progress) control.progress(done);
      const bool goes_on = waypoint([&] {
        return access.pattern(bounded ? bounded->reported_tree() : tree.tree(), rule,
                              start.generation() + done);
      });
      if (!goes_on) watched.deadline = Clock::time_point::min();
    };
  }
  if (const std::optional<Grid>& grid = rule.grid()) {
    bounded.emplace(jumper, rule, *grid, tree, odd, watched);
  }
  const Integer done = bounded ? bounded->advance(generations)
                               : jump(jumper, tree, backward, generations, odd, watched);
  return access.pattern(tree.tree(), rule, start.generation() + done, backward.tree());
}

}  // namespace hashlife
