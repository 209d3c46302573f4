#include <algorithm>

#include "analysis/fate/cost_meter.hpp"
#include "analysis/fate/sampling_policy.hpp"
#include "analysis/fate/strategy.hpp"
#include "analysis/growth/figure_search.hpp"
#include "analysis/growth/onset.hpp"
#include "analysis/inference/explosion.hpp"
#include "base/numbers.hpp"
#include "engine/quadtree/node.hpp"

namespace hashlife {
namespace {

class ByLateFigure final : public Strategy {
 public:
  explicit ByLateFigure(Evidence& evidence)
      : evidence_(evidence),
        snapshots_(evidence.snapshots),
        trend_(evidence.trend),
        size_log2_(bit_length(std::max<Integer>(evidence.size, 63))),
        state_(snapshots_.start()) {}

  [[nodiscard]] bool is_ready() const override {
    return evidence_.last_view_log2 || (!evidence_.sampled_enough && time() < evidence_.limit);
  }

  std::optional<Claim> work(Budget& budget) override {
    if (const std::optional<int> log2 = std::exchange(evidence_.last_view_log2, std::nullopt)) {
      return seek_long_period(*log2, budget);
    }
    copy_stepped_samples();
    const Integer before = time();
    const Integer stride = stride_from(before);
    const Integer next = std::min<Integer>((before / stride + 1) * stride, evidence_.limit);
    const bool ends_doubling = next == power_of_two(bit_length(next) - 1);
    // Replicators are at their smallest at multiples of powers of two, and their largest just
    // before.
    if (ends_doubling && !trend_.is_rising() && next > evidence_.size && next - 1 > before) {
      add_sample(next - 1, snapshots_.at(next - 1, state_).population());
    }
    state_ = snapshots_.at(next, state_);
    add_sample(next, state_.population());
    evidence_.reach(next);
    const CostMeter::Cost cost = meter_.measure(state_, next - before);
    // Long before anything has crossed a giant, only its period can be found, and not from here.
    const Work price = 64 * next < evidence_.size && cost.hopeful > giant_nodes ? 8 : 1;
    budget.spend(overhead + (evidence_.is_growing() ? cost.hopeful : price * cost.cautious));
    policy_.add_sample(cost.hopeful);
    if (!ends_doubling) return std::nullopt;

    snapshots_.keep(state_);
    if (is_exploding()) {
      evidence_.explodes = true;
      give_up();
      return std::nullopt;
    }
    const std::optional<Law>& law = evidence_.run.law();
    law_period_ = law && stepped_onset(evidence_.run, trend_.samples()) ? law->period() : 0;
    using enum SamplingPolicy::Regularity;
    const auto by_samples = trend_.looks_polynomial() ? near_polynomial : none;
    const auto regularity = law_period_ != 0 ? exact_law : by_samples;
    std::optional<Claim> claim = seek_figure(lowest_bit(next), regularity != none, budget);
    if (policy_.end_doubling(lowest_bit(next) - size_log2_, regularity, evidence_)) {
      give_up();
    }
    return claim;
  }

 private:
  static constexpr Work overhead = 64;
  static constexpr Work giant_nodes = 1 << 14;

  [[nodiscard]] Integer time() const {
    return std::max<Integer>({trend_.time(), evidence_.run.time(), 0});
  }

  void add_sample(const Integer& time, const Integer& population) {
    trend_.add(time, population);
    evidence_.populations.observe(time, population);
  }

  /// Chaos that fills the plane costs eight times as much with each doubling, and has no figure.
  [[nodiscard]] bool is_exploding() const {
    constexpr int least_population = 1 << 17;
    return time() >= 4 * evidence_.size && state_.population() >= least_population &&
           state_.population() >= 32 * snapshots_.start().population() &&
           trend_.rises_as_square() && is_chaotic(state_);
  }

  void give_up() {
    evidence_.sampled_enough = true;
    evidence_.obstacle = "its population still rises, too unevenly to call that growth";
  }

  /// An explosion cannot be followed for many doublings, so the early ones count too.
  void copy_stepped_samples() {
    const SettlingRun& run = evidence_.run;
    for (Integer time = std::max<Integer>(trend_.time(), run.history_start());;) {
      const Integer stride = stride_from(time);
      time = (time / stride + 1) * stride;
      if (time > run.time()) return;
      trend_.add(time,
                 run.history()[Integer(time - run.history_start()).convert_to<std::size_t>()]);
    }
  }

  /// Samples fall on multiples of a power of two, where HashLife shares the most. They are close
  /// only once the pattern has had time to show its nature.
  [[nodiscard]] Integer stride_from(const Integer& time) const {
    const int bits = std::max(bit_length(time), 6);
    if (bits > size_log2_) return power_of_two(bits - (bits <= 128 ? 4 : 1));
    return power_of_two(std::min(size_log2_, bits - 1 + bits / 16));
  }

  /// Each view is both coarser than the last, for larger heads, and finer, for velocities that are
  /// slow or close. A pattern that was irregular for long has heads of about that size.
  [[nodiscard]] std::optional<LateView> view_at(int time_log2, bool regular) {
    // The search goes on to three times the time, which must be within the limit.
    const int last_log2 = bit_length(evidence_.limit / 3) - 1;
    if (!regular && trend_.is_rising() && !trend_.is_converging()) irregular_log2_ = time_log2;
    if (time_log2 > last_log2) return std::nullopt;
    const bool due = time_log2 >= next_view_log2_;
    if (!due && time_log2 < last_log2) return std::nullopt;
    const int lateness = time_log2 - size_log2_ - SamplingPolicy::first_view_age;
    const int grain_log2 = std::max({size_log2_ + 4 + lateness / 4, time_log2 - 32,
                                     irregular_log2_ - 6, bit_length(law_period_) + 1});
    next_view_log2_ = time_log2 + 4;
    const LateView view{time_log2,
                        std::min(grain_log2, time_log2 - std::clamp(10 + lateness / 4, 8, 32))};
    // A view counts its grains in 64 bits, and the last one may come early in a vast pattern.
    const bool countable = size_log2_ - view.grain_log2 <= 40;
    return countable && view.grain_log2 >= leaf_level ? std::optional(view) : std::nullopt;
  }

  std::optional<Claim> seek_figure(int time_log2, bool regular, Budget& budget) {
    const std::optional<LateView> view = view_at(time_log2, regular);
    if (!view) return std::nullopt;
    const bool likely = regular || !trend_.is_rising() || trend_.is_converging();
    const Work spent = budget.spent();
    const std::optional<Heads> heads =
        find_heads(*view, std::max<Time>(law_period_, 1), policy_.search_allowance(likely), budget,
                   snapshots_);
    if (likely) policy_.add_search(budget.spent() - spent);
    if (!heads) return std::nullopt;
    // Drawing a face takes hundreds of shifts, each of which costs in step with the period.
    constexpr Time longest_period_of_faces = 1 << 16;
    if (heads->period > longest_period_of_faces && trend_.rises_as_square()) {
      give_up();
      return std::nullopt;
    }
    return guess_figure(*heads, *view, snapshots_);
  }

  /// In the coarsest view, which has the longest periods, that can still tell a speed of c/12.
  std::optional<Claim> seek_long_period(int time_log2, Budget& budget) {
    constexpr Work search_work = Work{1} << 24;
    const LateView view{time_log2, time_log2 - 12};
    snapshots_.keep(snapshots_.at(power_of_two(time_log2)));
    const std::optional<Heads> heads =
        find_heads(view, 1, evidence_.effort * search_work, budget, snapshots_);
    if (!heads) return std::nullopt;
    // The earliest view that has this period is much the cheapest to cut up and to verify.
    const int early_log2 = std::clamp(bit_length(heads->period) + 10,
                                      size_log2_ + SamplingPolicy::first_view_age, time_log2);
    Figure figure = guess_figure(*heads, {early_log2, early_log2 - 12}, snapshots_);
    while (!figure.is_spread_out() && figure.time() <= power_of_two(time_log2)) {
      figure.stage *= 2;
    }
    return figure;
  }

  Evidence& evidence_;
  Snapshots& snapshots_;
  Trend& trend_;
  int size_log2_;
  Pattern state_;
  CostMeter meter_;
  SamplingPolicy policy_;
  Time law_period_ = 0;  // Of the run's law of growth, while the samples obey it.
  int next_view_log2_ = size_log2_ + SamplingPolicy::first_view_age;
  int irregular_log2_ = 0;  // When the population last rose like no polynomial.
};

}  // namespace

std::unique_ptr<Strategy> by_late_figure(Evidence& evidence) {
  return std::make_unique<ByLateFigure>(evidence);
}

}  // namespace hashlife
