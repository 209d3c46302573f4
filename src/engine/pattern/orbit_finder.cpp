#include "engine/pattern/orbit_finder.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "engine/pattern/size_and_motion.hpp"
#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"

namespace hashlife {
namespace {

constexpr std::chrono::duration<double> short_jump(0.5);
/// Steps of the search, times the nodes of the pattern.
constexpr std::int64_t glance_nodes = 2048;

}  // namespace

OrbitFinder::Hunt::Hunt(const Pattern& from)
    : memory(from.universe()), snapshots(from), search(from, snapshots) {}

std::shared_ptr<const Orbit> OrbitFinder::look(const Integer& done,
                                               const std::function<Pattern()>& so_far) {
  const Clock::time_point now = Clock::now();
  const Seconds jumping = now - started_ - spent_;
  // The tree of so long a jump has a level for each bit, which costs far more than a glance.
  constexpr int deep_bits = 1000;
  const bool glance = surveyed_ == 0 && bit_length(generations_) > deep_bits;
  if ((jumping < short_jump / 16 && !glance) || given_up_) return nullptr;
  if (done >= 4 * marks_[1].done) marks_ = {marks_[1], {done, jumping}};
  const Seconds spare = allowance(jumping, done) - spent_;
  // So little would not pay for a look at every node.
  if (done == generations_ || (spare < jumping / 16 && !glance)) return nullptr;
  if (done < 2 * surveyed_ && !promising_) return nullptr;

  std::shared_ptr<const Orbit> orbit;
  try {
    const Pattern state = so_far();
    if (done >= 2 * surveyed_) survey(state, done);
    if (promising_) {
      orbit = hunt(was_spreading_ ? state : start_,
                   now + std::chrono::duration_cast<Clock::duration>(spare),
                   glance ? glance_nodes / (1 + node_count(state)) : 0);
    }
  } catch (const Stopped&) {
    given_up_ = true;
  } catch (const MemoryError&) {
    given_up_ = true;
  }
  if (given_up_) hunt_.reset();
  spent_ += Clock::now() - now;
  return orbit;
}

/// The time that looking may have taken so far.
auto OrbitFinder::allowance(Seconds jumping, const Integer& done) const -> Seconds {
  constexpr int share_of_whole = 50;
  constexpr int most_times_the_jump = 4;
  const auto ratio = [](const Integer& more, const Integer& less) {
    return std::min<Integer>(more / std::max<Integer>(less, 1), power_of_two(60))
        .convert_to<double>();
  };
  // HashLife's time often goes with a root of the generations.
  const Mark& earlier = marks_[0];
  const double power =
      earlier.done == 0 ? 1
                        : std::log(jumping / earlier.jumping) / std::log(ratio(done, earlier.done));
  const double times = std::pow(ratio(generations_, done), std::clamp(power, 0.25, 1.0));
  return std::min(jumping * times / share_of_whole, most_times_the_jump * (jumping - short_jump));
}

void OrbitFinder::survey(const Pattern& state, const Integer& done) {
  if (surveyed_ == 0) widest_ = width_and_height(start_);
  const Integer size = width_and_height(state);
  // The slowest common ship adds half a cell in a generation. What repeats may still waver.
  constexpr int waver = 64;
  const bool spreading = size - widest_ > waver + std::min<Integer>(size, done - surveyed_) / 16;
  widest_ = std::max(widest_, size);
  surveyed_ = done;

  // The search holds several states, and must not crowd out the jump.
  constexpr std::int64_t bytes_per_node = 4096;
  promising_ = !spreading && Integer(node_count(state)) * bytes_per_node <=
                                 Access(state).resources().memory_bytes;
  was_spreading_ = was_spreading_ || spreading;
  if (!promising_) hunt_.reset();
}

std::shared_ptr<const Orbit> OrbitFinder::hunt(const Pattern& from, Clock::time_point until,
                                               std::int64_t least_steps) {
  if (!hunt_) hunt_ = std::make_unique<Hunt>(from);
  auto& [memory, snapshots, search] = *hunt_;
  const Limits limits(control_, &memory);
  for (std::int64_t steps = 0; steps < least_steps || Clock::now() < until; ++steps) {
    const std::optional<Repeat> repeat = search.step();
    if (!repeat) continue;
    const Pattern anchor = snapshots.at(repeat->from);
    // A copy, since the start will own the orbit, and so must not be owned by it.
    return std::make_shared<const Orbit>(
        Orbit{anchor.with_generation(anchor.generation()), repeat->motion});
  }
  return nullptr;
}

}  // namespace hashlife
