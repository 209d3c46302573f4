#include "analysis/fate/sampling_policy.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/fate/inference.hpp"
#include "base/numbers.hpp"

namespace hashlife {
namespace {

// The figures here were fitted to the patterns of LifeWiki and of Golly's collection.
// `tools/bench fates FOLDER` shows what a change does to their verdicts and their work.

constexpr int last_irregular_age = 36;
constexpr int last_age = 62;

/// A few seconds, and a few minutes.
constexpr Work irregular_work = Work{1} << 21;
constexpr Work regular_work = Work{1} << 27;

}  // namespace

Work SamplingPolicy::search_allowance(bool likely) const {
  return doubling_work_.back() + (likely ? irregular_work / 4 + search_work_ : 0);
}

bool SamplingPolicy::end_doubling(int age, Regularity regularity, const Evidence& evidence) {
  const bool enough = has_seen_enough(age, regularity, evidence);
  doubling_work_.push_back(0);
  return enough;
}

bool SamplingPolicy::has_seen_enough(int age, Regularity regularity,
                                     const Evidence& evidence) const {
  if (age >= last_age) return true;
  if (!seems_unbounded(evidence)) return false;
  if (age >= last_irregular_age && regularity == Regularity::none) return true;

  // A small state can be costly when it grows as a root of the time.
  const Trend& trend = evidence.trend;
  constexpr int small_population = 1 << 16;
  if (age >= first_view_age && trend.looks_like_root() &&
      trend.samples().back().population < small_population) {
    return true;
  }
  // Chaos that fills the plane costs eight times as much with each doubling, so it is left early.
  const Work last = doubling_work_.back();
  if (last > irregular_work / 4 && last > 6 * doubling_work_.end()[-2] && trend.slope() > 1.5) {
    return true;
  }
  // A law gives the heads' periods away, so if they are not found soon, they are not there.
  return search_work_ >
             (regularity == Regularity::exact_law ? irregular_work / 2 : 4 * irregular_work) ||
         std::reduce(doubling_work_.begin(), doubling_work_.end()) >
             sampling_allowance(regularity, evidence);
}

Work SamplingPolicy::sampling_allowance(Regularity regularity, const Evidence& evidence) const {
  const std::span recent =
      std::span(doubling_work_).last(std::min<std::size_t>(doubling_work_.size(), 4));
  const bool calming = 2 * recent.back() < std::ranges::max(recent);
  const bool steady = 4 * recent.back() < (regularity == Regularity::none ? 5 : 8) * recent.front();
  if (regularity == Regularity::exact_law || calming || steady) return regular_work;

  // Long periods take long to show, and it takes a large machine to have one.
  constexpr int cells_for_each_share = 256;
  const bool hopeful = regularity != Regularity::none || evidence.trend.is_converging();
  const Integer shares =
      hopeful ? evidence.snapshots.start().population() / cells_for_each_share : 0;
  // The meter overrates a breeder, whose new nodes come of its rows being out of step with the
  // tree.
  const Work least = evidence.trend.slope() > 1.9 ? 4 * irregular_work : irregular_work;
  return narrow(std::clamp<Integer>(shares * irregular_work, least, regular_work));
}

}  // namespace hashlife
