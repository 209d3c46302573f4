// The claim: X(t + P) = X(t) + d for all t from the lifespan on, and lifespan and P are the least.
// The rule commutes with shifts, so once the equation holds, it goes on holding.
#include "claims.hpp"

namespace checker {

std::string check_least_period(const Motion& motion, const Plane& plane,
                               const std::function<Pattern(const Integer&)>& after) {
  const auto& [period, move] = motion;
  const Pattern first = after(0);
  const std::string how = "period " + period.str() + " and move " + move.str();
  require(first.empty() ? period == 1 && move == Vector{}
                        : period % plane.rule().beat() == 0 && after(period) == first.moved(move),
          "the pattern does not repeat with " + how);
  // The least period divides every other, so it is enough to divide by each prime.
  Integer rest = period;
  for (Integer prime = 2; rest > 1; ++prime) {
    if (prime > 1 << 24) throw std::length_error("the period's factors are too large to find");
    if (prime * prime > rest) prime = rest;
    if (rest % prime != 0) continue;
    while (rest % prime == 0) rest /= prime;
    require(period / prime % plane.rule().beat() != 0 || after(period / prime).node != first.node,
            "the period is not the least: " + (period / prime).str() + " is one too");
  }
  return "  From then on it repeats as a whole, with least " + how + ".\n";
}

Ending ending_of(const Value& claim, const Pattern& start, Plane& plane, const std::string& fate) {
  const Integer lifespan = claim["lifespan"].at_least(0);
  const Integer claimed = claim["final_population"].at_least(0);
  const Integer earlier = std::max<Integer>(lifespan - 1, 0);
  const Pattern before = plane.advance(start, 0, earlier);
  const Pattern state = plane.advance(before, earlier, lifespan - earlier);
  const std::string fact = "population at " + lifespan.str() + " is " + plane.count(state).str();
  require(plane.count(state) == claimed, "the " + fact + ", and not " + claimed.str());
  return {lifespan, before, state,
          "  From generation " + lifespan.str() + ", and from no earlier one, it is " +
              (state.empty() ? "empty" : fate) + ".\n  Its " + fact + ".\n"};
}

std::string check_repeat(const Value& claim, const Pattern& start, Plane& plane) {
  claim.expect_keys(5);
  const Motion motion = motion_of(claim);
  const Ending end = ending_of(claim, start, plane, "periodic");
  const auto after = [&](const Integer& t) { return plane.advance(end.state, end.lifespan, t); };
  const std::string period = check_least_period(motion, plane, after);
  require(end.lifespan == 0 || after(motion.period - 1) != end.before.moved(motion.move),
          "the lifespan is not the least");
  return end.facts + period;
}

}  // namespace checker
