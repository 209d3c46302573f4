#include "analysis/fate/inference.hpp"

#include "analysis/growth/onset.hpp"
#include "analysis/inference/sawtooth.hpp"

namespace hashlife {
namespace {

/// Until the slowest common ships have crossed a pattern, its growth says nothing of what lies
/// there.
constexpr int crossing_time = 16;

}  // namespace

bool seems_unbounded(const Evidence& evidence) {
  const Trend& trend = evidence.trend;
  return trend.time() >= crossing_time * evidence.size &&
         trend.keeps_growing(crossing_time / 8 * evidence.size);
}

std::optional<Growth> infer_growth(const Evidence& evidence) {
  const Trend& trend = evidence.trend;
  const bool ended = evidence.sampled_enough || trend.time() == evidence.limit;
  if (!ended || trend.time() < crossing_time * evidence.size) return std::nullopt;

  Growth growth;
  growth.from = stepped_onset(evidence.run, trend.samples());
  if (const std::optional<Law>& law = evidence.run.law(); law && growth.from) {
    (law->order() == 1 ? growth.cells_per_generation : growth.quadratic_coefficient) =
        law->coefficient();
  } else {
    // A limit may have come while a methuselah was still spreading.
    constexpr Time long_enough = Time{1} << 16;
    if (!seems_unbounded(evidence) ||
        (!evidence.sampled_enough && trend.time() < long_enough * evidence.size)) {
      return std::nullopt;
    }
    growth.cells_per_generation = trend.coefficient(1);
    growth.quadratic_coefficient = trend.coefficient(2);
  }
  if (growth.cells_per_generation) {
    growth.order = Growth::Order::linear;
  } else if (growth.quadratic_coefficient) {
    growth.order = Growth::Order::quadratic;
  } else {
    growth.exponent = trend.exponent();
    growth.sawtooth = find_sawtooth(trend.samples(), evidence.snapshots);
  }
  return growth;
}

}  // namespace hashlife
