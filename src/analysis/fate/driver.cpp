#include "analysis/fate/driver.hpp"

#include <algorithm>

#include "analysis/fate/conclusion.hpp"
#include "analysis/fate/inference.hpp"
#include "analysis/fate/strategy.hpp"

namespace hashlife {
namespace {

using Strategies = std::vector<std::unique_ptr<Strategy>>;

/// In the order of their turns.
Strategies strategies_for(Evidence& evidence, const std::optional<Integer>& period) {
  const Rule& rule = evidence.snapshots.start().rule();
  Strategies strategies;
  if (period) strategies.push_back(by_given_period(evidence, *period));
  if (const std::optional<Grid>& grid = rule.grid()) {
    // A short cycle that was given is first found again, for the sake of its populations.
    constexpr int longest_cycle_retraced = 1 << 16;
    strategies.insert(
        strategies.begin(),
        by_grid_cycle(evidence, *grid, period ? Integer(longest_cycle_retraced) : evidence.limit));
  } else if (rule.family() != Rule::Family::two_state) {
    strategies.push_back(by_long_period(evidence));
  } else {
    for (const auto make : {by_stepping, by_long_period, by_late_figure}) {
      strategies.push_back(make(evidence));
    }
  }
  return strategies;
}

/// Gives each strategy one turn. True as soon as `accept` takes a proof.
bool play_round(const Strategies& strategies, Budget& budget, Evidence& evidence,
                const std::function<bool(const Proof&)>& accept) {
  for (std::size_t i = 0; i < strategies.size(); ++i) {
    for (budget.give_turn(i); budget.left() > 0 && strategies[i]->is_ready();) {
      std::optional<Claim> claim = strategies[i]->work(budget);
      evidence.work = budget.spent_by_all();
      const std::optional<Proof> proof =
          claim ? Proof::verify(std::move(*claim), evidence.snapshots) : std::nullopt;
      if (proof && accept(*proof)) return true;
    }
  }
  return false;
}

void explain_no_verdict(Analysis& analysis, const Evidence& evidence) {
  if (evidence.examined < evidence.limit && !evidence.obstacle.empty()) {
    analysis.reason = evidence.obstacle;
    return;
  }
  const Time collision = evidence.run.late_collision().value_or(max_time);
  analysis.stopped_by = Limit::generations;
  analysis.reason = "the generation limit was reached";
  if (collision < max_time) {
    analysis.reason +=
        "; its objects cannot collide before generation " + std::to_string(collision);
  }
}

}  // namespace

void decide(Analysis& analysis, Evidence& evidence, const std::optional<Integer>& period) {
  const Strategies strategies = strategies_for(evidence, period);
  const auto accept = [&](const Proof& proof) { return conclude(analysis, proof, evidence); };
  for (Budget budget(strategies.size()); std::ranges::any_of(strategies, &Strategy::is_ready);
       budget.lengthen_turns()) {
    if (play_round(strategies, budget, evidence, accept)) return;
    analysis.growth = infer_growth(evidence);
    if (analysis.growth) {
      analysis.verdict = Verdict::grows;
      return;
    }
  }
  explain_no_verdict(analysis, evidence);
}

std::optional<Figure> prove_growth(Evidence& evidence) {
  Strategies strategies;
  strategies.push_back(by_late_figure(evidence));
  Budget budget(strategies.size(), SettlingRun::methuselah_work);
  std::optional<Figure> figure;
  play_round(strategies, budget, evidence, [&](const Proof& proof) {
    if (const auto& found = std::get<Figure>(proof.claim()); found.order() > 0) figure = found;
    return true;
  });
  return figure;
}

}  // namespace hashlife
