#include "engine/geometry/motion.hpp"

#include "base/numbers.hpp"

namespace hashlife {

std::string Motion::direction() const {
  const std::string vertical = dy == 0 ? "" : std::string(1, dy < 0 ? 'N' : 'S');
  const std::string horizontal = dx == 0 ? "" : std::string(1, dx < 0 ? 'W' : 'E');
  if (dx == 0 || dy == 0 || abs(dx) == abs(dy)) return vertical + horizontal;
  return (abs(dy) > abs(dx) ? vertical : horizontal) + vertical + horizontal;
}

std::string Motion::speed() const {
  if (dx == 0 && dy == 0) return "";
  const Integer common = gcd(gcd(abs(dx), abs(dy)), period);
  const Integer major = std::max(abs(dx), abs(dy)) / common;
  const Integer minor = std::min(abs(dx), abs(dy)) / common;
  const std::string fraction = period == common ? "c" : "c/" + Integer(period / common).str();
  if (minor != 0 && minor != major) return "(" + major.str() + "," + minor.str() + ")" + fraction;
  return (major == 1 ? "" : major.str()) + fraction + (minor == 0 ? " orthogonal" : " diagonal");
}

std::optional<Motion> motion_over(const Motion& motion, const Integer& period) {
  const Integer dx = motion.dx * period;
  const Integer dy = motion.dy * period;
  if (dx % motion.period != 0 || dy % motion.period != 0) return std::nullopt;
  return Motion{period, dx / motion.period, dy / motion.period};
}

Motion shortest_motion(const Motion& multiple, const std::function<bool(const Motion&)>& repeats) {
  const auto repeats_after = [&](const Integer& period) {
    const std::optional<Motion> part = motion_over(multiple, period);
    return part && repeats(*part);
  };
  return motion_over(multiple, least_period(multiple.period, repeats_after)).value_or(multiple);
}

}  // namespace hashlife
