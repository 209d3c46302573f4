#include "analysis/fate/of_states.hpp"

#include "analysis/fate/conclusion.hpp"

namespace hashlife {
namespace {

std::string reason_for_spreading(const Rule& rule) {
  return std::string("it keeps spreading, and ") +
         (rule.has_marks() ? "with cells of state 6" : "in a rule of this kind") +
         " only a pattern that dies or repeats as a whole can be decided";
}

std::optional<Proof> seek_repeat(Analysis& analysis, Evidence& evidence) {
  Snapshots& snapshots = evidence.snapshots;
  const Rect start = snapshots.start().extent().value_or(Rect{});
  const Integer widest = 8 * (start.width + start.height) + 2048;
  RepeatSearch search(snapshots.start(), snapshots);
  while (search.reach() + search.next_stride() <= std::min<Integer>(evidence.limit, max_time)) {
    const std::optional<Repeat> repeat = search.step();
    evidence.reach(search.reach());
    if (const Integer population = search.front().population();
        population > evidence.trend.record().value_or(Sample{}).population) {
      evidence.trend.add(snapshots.time_of(search.front()), population);
    }
    if (std::optional<Proof> proof = repeat ? Proof::verify(*repeat, snapshots) : std::nullopt) {
      return proof;
    }
    const Rect box = search.front().extent().value_or(Rect{});
    if (box.width + box.height > widest) {
      analysis.reason = reason_for_spreading(snapshots.start().rule());
      return std::nullopt;
    }
  }
  analysis.reason = "the generation limit was reached";
  return std::nullopt;
}

/// Finds the peak and the final range, if there are few enough generations to step singly.
void step_through(Analysis& analysis, const Repeat& least, const Snapshots& snapshots) {
  constexpr int most_generations = 4096;
  Pattern state = snapshots.start();
  Peak peak{state.population(), 0, least.from + least.motion.period <= most_generations};
  std::optional<std::array<Integer, 2>> range;
  for (Integer time = 0; peak.exact && time < least.from + least.motion.period; ++time) {
    const Integer population = state.population();
    if (population > peak.population) peak = {population, time, true};
    if (time >= least.from) {
      const auto [low, high] = range.value_or(std::array{population, population});
      range = {std::min(low, population), std::max(high, population)};
    }
    state = advanced(state, 1);
  }
  if (analysis.final_population > peak.population) {
    peak = {analysis.final_population.value_or(0), least.from, false};
  }
  analysis.peak = peak;
  analysis.final_population_range = range;
}

}  // namespace

void analyse_states(Analysis& analysis, std::optional<Proof> told, Evidence& evidence) {
  const std::optional<Proof> proof = told ? std::move(told) : seek_repeat(analysis, evidence);
  if (!proof) return;
  const Repeat least = least_repeat(std::get<Repeat>(proof->claim()), evidence.snapshots);
  evidence.reach(least.from + least.motion.period);
  analysis.peak = Peak{analysis.initial_population, 0, false};
  conclude_cycle(analysis, *proof, least, evidence.snapshots.at(least.from));
  step_through(analysis, least, evidence.snapshots);
}

}  // namespace hashlife
