#include "analysis/inference/sawtooth.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/inference/trial.hpp"
#include "base/numbers.hpp"

namespace hashlife {
namespace {

/// Spans of this length are scanned generation by generation.
constexpr int scanned_log2 = 10;
constexpr std::size_t most_returns = 10;

/// The lowest point of a trough.
struct Bottom {
  Pattern state;  ///< At the first generation of least population.
  /// The longest wait for the next such generation, in the same trough.
  Integer longest_gap;
};

/// Between two times in which the population falls and then rises, give or take some noise.
std::optional<Bottom> bottom_between(const Integer& first, Integer last, CountedRun& run) {
  // The slopes can be so gentle that the noise hides the bottom for this long.
  constexpr Time window = Time{1} << 14;
  Integer stride = power_of_two(std::max(0, bit_length(last - first) - 4));
  Pattern start = run.advance(run.start(), first / stride * stride);
  Pattern best = start;
  for (; last - run.time_of(start) > 4 * window; stride /= 8) {
    stride = std::max<Integer>(stride, window);
    std::vector<Pattern> states{start};
    while (run.time_of(states.back()) < last) states.push_back(run.advance(states.back(), stride));
    if (run.is_spent()) return std::nullopt;
    // Only those near the least can be the lowest once the machinery's swings are left out.
    const Integer near = 2 * std::ranges::min(states, {}, &Pattern::population).population();
    std::vector<std::pair<Integer, std::ptrdiff_t>> tops;
    for (std::ptrdiff_t i = 0; const Pattern& state : states) {
      if (state.population() <= near) tops.emplace_back(run.top_of_swing(state).population, i);
      ++i;
    }
    const auto least = states.begin() + std::ranges::min(tops).second;
    best = *least;
    last = run.time_of(*least) + 2 * stride;
    start = *(least - std::min<std::ptrdiff_t>(2, least - states.begin()));
  }

  std::optional<Sample> lowest;
  Integer latest;
  Integer longest_gap;
  run.scan(start, narrow(last - run.time_of(start)),
           [&](const Integer& time, const Integer& population) {
             if (!lowest || population < lowest->population) {
               lowest = {latest = time, population, std::nullopt};
               longest_gap = 0;
             } else if (population == lowest->population && time - latest < window / 4) {
               longest_gap = std::max<Integer>(longest_gap, time - std::exchange(latest, time));
             }
           });
  // A replicator soon outgrows the scan, but its bottom is at a round time.
  if (!lowest || best.population() < lowest->population) return Bottom{best, 0};
  return Bottom{run.advance(start, lowest->generation - run.time_of(start)), longest_gap};
}

/// Finds every return, in order. The population climbs out of each trough much as it does out of a
/// known one, so a span that ends on more than that climb has no trough in it, and is skipped.
class ReturnFinder {
 public:
  ReturnFinder(const Bottom& known, CountedRun& run)
      : run_(run),
        least_(known.state.population()),
        longest_gap_(known.longest_gap),
        horizon_(run.time_of(known.state)) {
    Integer highest = least_;
    run.scan(known.state, Time{2} << scanned_log2, [&](const Integer&, const Integer& population) {
      highest = std::max(highest, population);
    });
    Pattern state = run.advance(known.state, power_of_two(scanned_log2));
    for (int log2 = scanned_log2; log2 == scanned_log2 || log2 + 3 < bit_length(horizon_); ++log2) {
      state = run.advance(state, power_of_two(log2));
      highest = std::max(highest, state.population());
      climbs_.push_back(highest - least_);
    }
    while (true) {
      seek(run.start(), std::max(scanned_log2, bit_length(horizon_)));
      if (!walk_.lower) break;
      least_ = *walk_.lower;
      walk_ = {};
    }
  }

  [[nodiscard]] const Integer& least() const { return least_; }
  [[nodiscard]] const std::vector<Integer>& returns() const { return walk_.returns; }

  /// The bottoms of successive troughs. Some may fall short of the least population, if the
  /// machinery is then in another phase.
  [[nodiscard]] std::vector<Integer> teeth() const {
    // The last trough may not have been followed to its end.
    if (walk_.troughs.size() <= walk_.returns.size() + 1) return walk_.returns;
    std::vector<Integer> times;
    times.reserve(walk_.troughs.size());
    for (const Sample& trough : walk_.troughs) times.push_back(trough.generation);
    times.pop_back();
    return times;
  }

 private:
  /// What one pass through time has seen.
  struct Walk {
    std::vector<Integer> returns;
    std::vector<Sample> troughs;
    bool has_risen = true;  // Out of the noise, since the last trough.
    Integer quiet_until = -1;
    bool overflowed = false;  // A scan ended early, so a return may have been missed.
    // Separate dips below the supposed least: the last one's time, and how many began at each
    // value.
    Integer last_dip;
    std::map<Integer, int> dips;
    std::optional<Integer> lower;  // One that has recurred.
  };

  [[nodiscard]] bool is_done() const {
    return walk_.returns.size() == most_returns || walk_.lower || walk_.overflowed ||
           run_.is_spent();
  }

  /// In the 2^log2 generations from this state.
  void seek(const Pattern& state, int log2) {
    const Integer time = run_.time_of(state);
    if (time > horizon_ || is_done()) return;
    const auto level = static_cast<std::size_t>(log2 - scanned_log2);
    if (level < climbs_.size()) {
      const Integer height = run_.advance(state, power_of_two(log2)).population() - least_;
      if (2 * height > 3 * climbs_[level]) {
        walk_.has_risen = walk_.has_risen || height > 4 * climbs_.front();
        return;
      }
    }
    if (level == 0) {
      walk_.overflowed =
          !run_.scan(state, Time{1} << scanned_log2,
                     [&](const Integer& at, const Integer& population) { note(at, population); });
      return;
    }
    seek(state, log2 - 1);
    if (time + power_of_two(log2 - 1) > horizon_ || is_done()) return;
    seek(run_.advance(state, power_of_two(log2 - 1)), log2 - 1);
  }

  void note(const Integer& time, const Integer& population) {
    if (std::exchange(walk_.has_risen, false)) {
      walk_.troughs.push_back({time, population, std::nullopt});
    }
    if (population < walk_.troughs.back().population) {
      walk_.troughs.back() = {time, population, std::nullopt};
    }
    if (population < least_) {
      const bool separate = time - std::exchange(walk_.last_dip, time) > 1 << scanned_log2;
      if (separate && ++walk_.dips[population] == 3) walk_.lower = population;
      // Or else the machinery is still being built, and may pass through its least on the way up.
      constexpr int settling_time = 256;
      walk_.returns.clear();
      walk_.quiet_until = time + std::min<Integer>(time, settling_time);
    } else if (population == least_) {
      if (time > walk_.quiet_until && walk_.returns.size() < most_returns) {
        walk_.returns.push_back(time);
      }
      walk_.quiet_until = std::max<Integer>(walk_.quiet_until, time + longest_gap_);
    }
  }

  CountedRun& run_;
  Integer least_;
  Integer longest_gap_;
  Integer horizon_;
  std::vector<Integer> climbs_;  // Above the least, within twice the span of each level.
  Walk walk_;
};

/// The ratio of one interval to the last, if it predicted the final one; otherwise 0.
double expansion_factor_of(std::span<const Integer> teeth) {
  const auto ratio = [&](std::size_t back) {
    const std::span three = teeth.last(3 + back);
    return std::exp2(log2_of(three[2] - three[1]) - log2_of(three[1] - three[0]));
  };
  const double factor = ratio(0);
  // Intervals that grow by a fixed step have ratios r that differ by about (r - 1)^2.
  const double tolerance = std::min(factor / 100, (factor - 1) * (factor - 1) / 10);
  const double doubt = std::abs(factor - ratio(1));
  if (factor <= 1 || doubt >= tolerance) return 0;
  const double unit = std::pow(10.0, std::ceil(std::log10(std::max(2 * doubt, 0.01))));
  return std::round(100 * unit * std::round(factor / unit)) / 100;
}

}  // namespace

std::vector<std::size_t> troughs_among(std::span<const Sample> samples) {
  std::vector<std::size_t> troughs;
  for (std::size_t i = 1, high = 0, low = 0; i < samples.size(); ++i) {
    if (samples[i].population < samples[low].population) low = i;
    if (samples[i].population <= samples[high].population) continue;
    if (8 * samples[low].population < 7 * samples[high].population) troughs.push_back(low);
    high = low = i;
  }
  return troughs;
}

std::optional<Sawtooth> find_sawtooth(std::span<const Sample> samples, std::size_t least_teeth,
                                      CountedRun& run) {
  const std::vector<std::size_t> troughs = troughs_among(samples);
  if (troughs.size() < 2) return std::nullopt;
  // Two, since the bottoms may alternate.
  std::optional<Bottom> known;
  for (const std::size_t i : std::span(troughs).last(2)) {
    const std::optional<Bottom> bottom =
        bottom_between(samples[i - 1].generation, samples[i + 1].generation, run);
    if (!bottom) return std::nullopt;
    if (!known || bottom->state.population() <= known->state.population()) known = bottom;
  }
  if (!known) return std::nullopt;
  const ReturnFinder finder(*known, run);
  const std::vector<Integer> teeth = finder.teeth();
  if (finder.returns().size() < 3 || teeth.size() < least_teeth) return std::nullopt;
  return Sawtooth{finder.least(), expansion_factor_of(teeth), finder.returns()};
}

}  // namespace hashlife
