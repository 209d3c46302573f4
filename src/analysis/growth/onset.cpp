#include "analysis/growth/onset.hpp"

#include <algorithm>

#include "analysis/populations/population_scan.hpp"
#include "base/limits.hpp"
#include "base/memory_account.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/size_and_motion.hpp"

namespace hashlife {
namespace {

/// As PopulationLaw has it, `n` periods on.
Integer population_by(const std::array<Integer, 3>& terms, const Integer& n) {
  return terms[0] + terms[1] * n + terms[2] * n * (n - 1) / 2;
}

/// Sets a state beside late ones of the same phase, whose populations say what its own should be.
class LawComparison {
 public:
  /// The law holds from the stage that begins at `late`.
  LawComparison(const PopulationLaw& law, const Integer& time, const Integer& late,
                const Snapshots& snapshots)
      : law_(law), snapshots_(snapshots), state_(snapshots.at(time)) {
    late_.push_back(snapshots.at(late + time % law.period));
    while (late_.size() < (law.terms[2] == 0 ? 2U : 3U)) {
      late_.push_back(advanced(late_.back(), law.period));
    }
  }

  [[nodiscard]] Integer time() const { return snapshots_.time_of(state_); }
  [[nodiscard]] Work step_cost() const {
    return node_count(state_) + std::ssize(late_) * node_count(late_.front());
  }

  void advance(const Integer& generations) {
    check_stop();
    state_ = advanced(state_, generations);
    for (Pattern& late : late_) late = advanced(late, generations);
  }

  [[nodiscard]] bool agrees() const {
    const Integer n = (state_.generation() - late_[0].generation()) / law_.period;
    const Integer first = late_[0].population();
    const Integer second = late_[1].population();
    const Integer curve =
        late_.size() == 3 ? Integer(late_[2].population() - 2 * second + first) : Integer(0);
    return state_.population() == population_by({first, second - first, curve}, n);
  }

 private:
  const PopulationLaw& law_;
  const Snapshots& snapshots_;
  Pattern state_;
  std::vector<Pattern> late_;
};

/// The last stage that was seen to break the law, or 0. Those near powers of two are cheap to
/// reach.
Integer last_broken_stage(const PopulationLaw& law, const Snapshots& snapshots) {
  Pattern last_broken = snapshots.start();
  Integer holding = law.start / law.period;
  Integer broken = 0;
  const auto try_stage = [&](const Integer& stage) {
    const Pattern state = snapshots.at(stage * law.period, last_broken);
    const bool holds =
        state.population() == population_by(law.terms, stage - law.start / law.period);
    (holds ? holding : broken) = stage;
    if (!holds) last_broken = state;
  };
  for (int log2 = bit_length(law.start) - 2; holding > 1 && broken == 0; log2 -= 1 + log2 / 128) {
    try_stage(power_of_two(log2) / law.period + 1);
  }
  while (holding - broken > 1) {
    try_stage(broken + power_of_two(bit_length(holding - broken - 1) - 1));
  }
  return broken;
}

/// What it costs to scan a pattern as it grows to this state. Only what keeps changing is stepped.
Integer growing_scan_cost(const Pattern& state, const Integer& generations) {
  constexpr int restless_cells_for_each_unit = 128;
  const Integer restless = (state ^ advanced(state, Tiles::round_length)).population();
  return state.population() + generations * (16 + restless) / restless_cells_for_each_unit;
}

}  // namespace

std::optional<Integer> exact_onset(const Figure& figure, const Snapshots& snapshots) {
  constexpr Time most_generations = Time{1} << 23;
  constexpr Work most_work = Work{1} << 24;
  // From a local stage on, differences of this degree vanish at every phase.
  const int degree = figure.order() + 1;
  const Time period = figure.period;
  Integer stage = figure.first_local_stage();
  for (;; stage = std::min<Integer>(2 * stage, figure.stage)) {
    const Integer generations = (stage + degree) * period;
    if (generations > most_generations) return std::nullopt;
    const Pattern state = snapshots.at(stage * period);
    if (growing_scan_cost(state, generations) > most_work) return std::nullopt;
    if (figure.draws(state, stage)) break;
  }
  const Time regular = narrow(stage) * period;
  const auto count = static_cast<std::size_t>(regular + degree * period);
  const MemoryHold memory(count * sizeof(std::int64_t));
  std::vector<std::int64_t> values;
  values.reserve(count);
  scan_populations(snapshots.start(), static_cast<Time>(count),
                   [&](Time, const Integer& population) { values.push_back(narrow(population)); });
  const auto lag = static_cast<std::size_t>(period);
  for (int i = 0; i < degree; ++i) {
    for (std::size_t t = 0; t + lag < values.size(); ++t) values[t] = values[t + lag] - values[t];
    values.resize(values.size() - lag);
  }
  while (!values.empty() && values.back() == 0) values.pop_back();
  return values.size();
}

std::optional<Integer> stepped_onset(const SettlingRun& run, std::span<const Sample> samples) {
  const std::optional<Law>& law = run.law();
  if (!law || law->order() == 0 || law->coefficient() <= 0) return std::nullopt;
  const auto obeys = [&](const Sample& sample) {
    return sample.generation <= run.time() || law->predict(sample.generation) == sample.population;
  };
  if (!std::ranges::all_of(samples, obeys)) return std::nullopt;
  Time onset = run.time() + 1;
  while (onset > run.history_start() &&
         law->predict(onset - 1) ==
             run.history()[static_cast<std::size_t>(onset - 1 - run.history_start())]) {
    --onset;
  }
  return onset == 0 || onset > run.history_start() ? std::optional<Integer>(onset) : std::nullopt;
}

std::optional<Integer> sampled_onset(const PopulationLaw& law, const Snapshots& snapshots) {
  constexpr int refinement_log2 = 4;
  constexpr Work most_work = Work{1} << 24;
  Integer from = last_broken_stage(law, snapshots) * law.period;
  // The stage of the proof would do, but its trees are far larger.
  const Integer late =
      std::min<Integer>(law.start, from + (from / law.period / 8 + 4) * law.period);
  Integer onset = 0;
  Work spent = 0;
  for (int stride_log2 = std::max(0, bit_length(law.period) - refinement_log2);;
       stride_log2 = std::max(0, stride_log2 - refinement_log2)) {
    LawComparison comparison(law, from, late, snapshots);
    const Work cost = comparison.step_cost();
    // Any one sample may agree by chance, so each pass goes on until many in a row have.
    const Integer enough =
        stride_log2 > 0
            ? Integer(3 << refinement_log2)
            : std::min<Integer>(2 * law.period + 16, std::max<Work>(256, most_work / 16 / cost));
    for (Integer agreed = 0; agreed < enough; comparison.advance(power_of_two(stride_log2))) {
      spent += cost;
      if (spent > most_work) return std::nullopt;
      ++agreed;
      if (comparison.agrees()) continue;
      agreed = 0;
      from = comparison.time();
      onset = from + 1;
    }
    if (stride_log2 == 0) return onset;
  }
}

}  // namespace hashlife
