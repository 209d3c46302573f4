// Every generation is looked at, but for two kinds of span: those too short for the population to
// reach what is asked, and coasts, in which one period stands for all.
#include <numeric>

#include "analysis/events/scanner.hpp"
#include "analysis/objects/collision.hpp"
#include "analysis/objects/recogniser.hpp"
#include "analysis/populations/population_scan.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "engine/pattern/size_and_motion.hpp"

namespace hashlife {
namespace {

/// For this many generations, objects of different velocities stay more than `reach` apart.
Time time_apart(std::span<const Object> objects, std::int64_t reach) {
  __int128_t soonest = max_time;
  for (const Object& ship : objects) {
    if (!ship.species->moves()) continue;
    check_stop();
    // Each sweep is carried along in whole cells, so it may be a cell ahead of its mean.
    const Box near = ship.sweep(0).grown(reach + 2);
    for (const Object& other : objects) {
      if (same_velocity(*ship.species, *other.species)) continue;
      const Cycle& a = ship.species->cycle;
      const Cycle& b = other.species->cycle;
      const Cell velocity = a.displacement * b.period() - b.displacement * a.period();
      const Box box = other.sweep(0);
      __int128_t apart = 0;
      const auto add_gap = [&](__int128_t gap, std::int64_t closing) {
        if (gap > 0) {
          apart =
              std::max(apart, closing <= 0 ? max_time : gap * a.period() * b.period() / closing);
        }
      };
      for (const auto axis : {&Cell::x, &Cell::y}) {
        add_gap(box.low.*axis - near.high.*axis, velocity.*axis);
        add_gap(near.low.*axis - box.high.*axis, -(velocity.*axis));
      }
      soonest = std::min(soonest, apart);
    }
  }
  return static_cast<Time>(soonest);
}

class SteppingScanner final : public Scanner {
 public:
  explicit SteppingScanner(const Detector& detector) : detector_(detector) {}

  [[nodiscard]] bool scan(const Pattern& state, const Integer& count, bool wanted,
                          Integer& passed) override {
    constexpr int least_skip = 64;
    if (const Integer wait = wanted ? time_to_grow(state) : 0; wait >= least_skip) {
      passed = std::min(wait, count);
      return false;
    }
    // Short stints give the next coast a chance; counting cells is so quick that it needs long
    // ones.
    const Time stint = narrow(std::min<Integer>(count, counts_all() ? 1 << 15 : 1 << 9));
    if (const auto coast = stint >= least_skip ? coast_of(state, stint) : std::nullopt) {
      if (step_through(state, coast->period, wanted, passed)) return true;
      passed = coast->length;
      return false;
    }
    return step_through(state, stint, wanted, passed);
  }

 private:
  /// For `length` generations, what the detector says repeats with this period.
  struct Repetition {
    Time length;
    Time period;
  };

  [[nodiscard]] bool counts_all() const {
    return detector_.population() != nullptr && !detector_.area();
  }

  /// Until then, even a full light cone has too few cells.
  [[nodiscard]] Integer time_to_grow(const Pattern& state) const {
    if (!counts_all() || state.rule().grid()) return 0;
    const Rect box = state.extent().value_or(Rect{});
    const Integer side = sqrt(std::max<Integer>(detector_.population()->least, 0));
    return (side - std::max(box.width, box.height)) / (2 * state.rule().range());
  }

  [[nodiscard]] std::optional<Repetition> coast_of(const Pattern& state,
                                                   Time longest_period) const {
    constexpr int most_cells = 1 << 14;
    const Rule& rule = state.rule();
    if (rule.grid() || !rule.is_plain() || state.population() > most_cells ||
        width_and_height(state) > max_time / 4) {
      return std::nullopt;
    }
    const Rect box = state.bounding_box().value_or(Rect{});
    const Cells cells = cells_of(state, {box.x, box.y});
    ObjectRecogniser recogniser(rule, state.generation() % 2 != 0);
    const Separation parts = recogniser.separate(
        cells, 0, Effort::for_ash(std::min<Time>(longest_period, 256), std::ssize(cells)));
    if (!parts.leftovers.empty()) return std::nullopt;
    Time period = 1;
    for (const Object& object : parts.objects) {
      period = std::lcm(period, object.species->period());
      if (period > longest_period) return std::nullopt;
    }
    Time length = next_collision(parts.objects, recogniser.stepper(), 0).value_or(max_time);
    if (!counts_all()) {
      length = std::min(length, time_apart(parts.objects, detector_.window())) - detector_.window();
    }
    return length > longest_period ? std::optional(Repetition{length, period}) : std::nullopt;
  }

  [[nodiscard]] bool step_through(Pattern state, Time count, bool wanted, Integer& passed) const {
    if (!counts_all()) {
      for (; passed < count; ++passed) {
        check_stop();
        if (passed > 0) state = advanced(state, 1);
        if (detector_.holds(state) == wanted) return true;
      }
      return false;
    }
    struct Found : std::exception {};  // The only way out of a scan.
    try {
      scan_populations(state, count, [&](Time time, const Integer& population) {
        if (admits(*detector_.population(), population) == wanted) throw Found();
        passed = time + 1;
      });
    } catch (const Found&) {
      return true;
    }
    return false;
  }

  const Detector& detector_;
};

}  // namespace

std::unique_ptr<Scanner> stepping_scanner(const Detector& detector) {
  return std::make_unique<SteppingScanner>(detector);
}

}  // namespace hashlife
