#include "analysis/fate/on_plane.hpp"

#include <algorithm>

#include "analysis/fate/conclusion.hpp"
#include "analysis/fate/inference.hpp"
#include "analysis/fate/strategy.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

std::string reason_for_giving_up(const Evidence& evidence) {
  if (evidence.examined < evidence.limit) {
    return "its population still rises, too unevenly to call that growth";
  }
  const std::optional<Time> collision = evidence.run.late_collision();
  return "the generation limit was reached" +
         (collision && *collision < max_time
              ? "; its objects cannot collide before generation " + std::to_string(*collision)
              : "");
}

}  // namespace

void analyse_on_plane(Analysis& analysis, Evidence& evidence) {
  const std::array strategies{by_stepping(evidence), by_long_period(evidence),
                              by_late_figure(evidence)};
  for (Budget budget(strategies.size()); std::ranges::any_of(strategies, &Strategy::is_ready);
       budget.lengthen_turns()) {
    // 1. Each strategy works for its turn, and whatever it claims goes to the verifier.
    for (std::size_t i = 0; i < strategies.size(); ++i) {
      for (budget.give_turn(i); budget.left() > 0 && strategies[i]->is_ready();) {
        std::optional<Claim> claim = strategies[i]->work(budget);
        const std::optional<Proof> proof =
            claim ? Proof::verify(std::move(*claim), evidence.snapshots) : std::nullopt;
        if (proof && conclude(analysis, *proof, evidence)) return;
      }
    }
    // 2. Growth with no proof is described as it was seen.
    analysis.growth = infer_growth(evidence);
    if (analysis.growth) {
      analysis.verdict = Verdict::grows;
      return;
    }
  }
  analysis.reason = reason_for_giving_up(evidence);
}

std::optional<Figure> prove_growth(Evidence& evidence) {
  const std::unique_ptr<Strategy> strategy = by_late_figure(evidence);
  for (Budget budget(1); strategy->is_ready() && budget.spent() < SettlingRun::methuselah_work;) {
    std::optional<Claim> claim = strategy->work(budget);
    const std::optional<Proof> proof =
        claim ? Proof::verify(std::move(*claim), evidence.snapshots) : std::nullopt;
    if (!proof) continue;
    const auto& figure = std::get<Figure>(proof->claim());
    return figure.order() > 0 ? std::optional(figure) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace hashlife
