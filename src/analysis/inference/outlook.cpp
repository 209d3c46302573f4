#include "analysis/inference/outlook.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inference/counted_run.hpp"
#include "analysis/inference/sawtooth.hpp"
#include "analysis/inference/trial.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/size_and_motion.hpp"

namespace hashlife {
namespace {

/// For an effort of 1. A unit is an entry in the engine's tables.
constexpr Work sampling_work = Work{1} << 24;
constexpr Work sawtooth_work = Work{1} << 23;
/// So little that it may as well be spent on more digits.
constexpr Work trifling_work = Work{1} << 18;

/// A pattern that has stayed below this is sampled at the tops of its swings.
constexpr int slow_population = 1 << 13;

/// The common spaceships swell and shrink with this period, so all samples find them in one phase.
constexpr int ship_period = 4;

// An age is the number of doublings since the time was the pattern's own size.
constexpr int first_judged_age = 10;
/// Growth in step with time may hide a rare event, such as one whose times are squared.
constexpr int trusted_linear_age = 56;
constexpr int last_sampled_age = 160;

class Lookahead {
 public:
  Lookahead(const Pattern& start, const Trend& trend, Integer limit, int effort)
      : trend_(trend),
        limit_(std::move(limit)),
        effort_(effort),
        size_(std::max<Integer>(width_and_height(start), 64)),
        run_(start, effort * sampling_work),
        state_(run_.start()),
        is_slow_(trend.record().value_or(Sample{}).population < slow_population) {}

  Outlook look(const std::function<void(const Integer&)>& reached) {
    for (int next_age = first_judged_age; !run_.is_spent() && age() < last_sampled_age;) {
      if (!take_samples()) break;
      costs_.push_back(run_.spent());
      reached(outlook_.samples.back().generation);
      if (age() < next_age) continue;
      next_age = age() + 1 + age() / 16;
      outlook_.is_steep = is_steep();
      if (has_seen_enough()) return std::move(outlook_);
    }
    // A giant is sampled more thriftily, and so further, by the search for a figure.
    if (outlook_.samples.empty() || trend_.time() > 2 * outlook_.samples.back().generation) {
      outlook_.samples.assign(trend_.samples().begin(), trend_.samples().end());
    }
    if (!seek_sawtooth(4)) take_law(find_growth_law(outlook_.samples, size_));
    return std::move(outlook_);
  }

 private:
  [[nodiscard]] int age() const { return bit_length(run_.time_of(state_)) - bit_length(size_); }

  /// Goes on by half a doubling, to a round time, where HashLife shares the most. On the way it
  /// takes a sample at a time that has nothing to do with powers of two. False at the limit.
  bool take_samples() {
    const Integer time = run_.time_of(state_);
    const Integer stride =
        time == 0 ? power_of_two(bit_length(size_) / 2 + 2) : power_of_two(bit_length(time) - 2);
    if (time + stride + (is_slow_ ? CountedRun::swing_time : 0) > limit_) return false;
    // Multiples of the golden ratio spread evenly, and never fall into step with anything.
    turn_ += 0x9E3779B97F4A7C15;
    if (time >= size_) {
      add_sample(run_.advance(state_, (stride * turn_ >> 64) / ship_period * ship_period));
    }
    state_ = run_.advance(state_, stride);
    if (!is_slow_ || outlook_.samples.empty()) add_sample(state_);
    return true;
  }

  void add_sample(const Pattern& state) {
    const Sample sample = is_slow_ ? run_.top_of_swing(state)
                                   : Sample{run_.time_of(state), state.population(), std::nullopt};
    std::vector<Sample>& samples = outlook_.samples;
    if (samples.empty() || sample.generation > samples.back().generation) samples.push_back(sample);
  }

  bool has_seen_enough() {
    constexpr std::size_t enough_teeth = 6;
    if (const std::size_t troughs = troughs_among(outlook_.samples).size();
        troughs >= next_troughs_) {
      next_troughs_ = troughs + troughs / 2;
      if (seek_sawtooth(enough_teeth)) return true;
    }
    if (run_.spent() < effort_ * trifling_work) return false;
    std::optional<GrowthLaw> law = find_growth_law(outlook_.samples, size_);
    if (!law) return is_steep() && has_spent_one_in(16) && keeps_step_with_time();
    const bool may_hide_more =
        law->exponent == 1 && law->logarithms == 0 && age() < trusted_linear_age;
    // Where the cost goes up as a power of the time, the rest of the work would show little more.
    // But a long period costs like that for a while, and then its figure can be found.
    const bool is_dear = 5 * costs_.back() > 7 * costs_.end()[-5] &&
                         has_spent_one_in(may_hide_more && !is_steep() ? 4 : 16);
    if (!is_dear && (!law->is_mature || may_hide_more)) return false;
    take_law(std::move(law));
    return true;
  }

  [[nodiscard]] bool has_spent_one_in(int parts) const {
    return parts * run_.spent() > effort_ * sampling_work;
  }

  /// Whether each doubling costs over 1.6 times the last, so that HashLife is finding little that
  /// repeats.
  [[nodiscard]] bool is_steep() const {
    if (costs_.size() < 7) return false;
    const auto cost = [&](int back) { return costs_.end()[-1 - back] - costs_.end()[-3 - back]; };
    return 5 * cost(0) > 13 * cost(4);
  }

  /// Whether the slope on logarithmic axes is about 1 in the last three doublings, and not rising.
  [[nodiscard]] bool keeps_step_with_time() const {
    const std::vector<Sample>& samples = outlook_.samples;
    const auto before = [&](int doublings) {
      return *std::ranges::lower_bound(samples, samples.back().generation >> doublings, {},
                                       &Sample::generation);
    };
    const auto slope = [](const Sample& a, const Sample& b) {
      return (log2_of(b.population) - log2_of(a.population)) /
             (log2_of(b.generation) - log2_of(a.generation));
    };
    const double early = slope(before(6), before(3));
    const double late = slope(before(3), before(0));
    return std::abs(late - 1) < 0.05 && late < early + 0.1;
  }

  /// Its coefficient is made the mean over the ships' phases.
  void take_law(std::optional<GrowthLaw> law) {
    if (law && law->coefficient) {
      Pattern state = state_;
      Integer sum = state.population();
      for (int i = 1; i < ship_period; ++i) sum += (state = run_.advance(state, 1)).population();
      law->coefficient->value *=
          std::exp2(log2_of(sum) - log2_of(ship_period * state_.population()));
    }
    outlook_.law = std::move(law);
  }

  bool seek_sawtooth(std::size_t least_teeth) {
    // Troughs that have ceased were only noise, or part of the start.
    const std::vector<std::size_t> troughs = troughs_among(outlook_.samples);
    if (troughs.empty() || 2 * troughs.back() < outlook_.samples.size()) return false;
    run_.allow_more(effort_ * sawtooth_work);
    outlook_.sawtooth = find_sawtooth(outlook_.samples, least_teeth, run_);
    return outlook_.sawtooth.has_value();
  }

  const Trend& trend_;
  Integer limit_;
  Work effort_;
  Integer size_;
  CountedRun run_;
  Pattern state_;
  bool is_slow_;
  std::uint64_t turn_ = 0;
  std::size_t next_troughs_ = is_slow_ ? 2 : 4;
  std::vector<Work> costs_;  // In all, after each half of a doubling.
  Outlook outlook_;
};

}  // namespace

Outlook look_ahead(const Pattern& start, const Trend& trend, const Integer& limit, int effort,
                   const std::function<void(const Integer&)>& reached) {
  return Lookahead(start, trend, limit, effort).look(reached);
}

}  // namespace hashlife
