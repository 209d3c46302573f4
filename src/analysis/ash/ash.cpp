#include "analysis/ash/ash.hpp"

#include <algorithm>

namespace hashlife {

void PeakRecord::include(const PopulationCycle& cycle, Time first, Time last) {
  constexpr Time longest_search = Time{1} << 22;
  const std::optional<Time> period = cycle.period();
  const auto range = period ? std::nullopt : cycle.range();
  if (range && (*range)[1] <= population) return;
  const Time end = std::min(last, first + period.value_or(longest_search));
  for (Time moment = first; moment <= end; ++moment) {
    if (cycle.at(moment) > population) *this = {cycle.at(moment), moment, exact};
  }
  if (!period && end < last && !(range && (*range)[1] == population)) exact = false;
}

void PeakRecord::include(const Tiles::Populations& populations, Time start) {
  const std::int64_t most = std::ranges::max(populations);
  if (most <= population) return;
  population = most;
  time = start + (std::ranges::find(populations, most) - populations.begin()) + 1;
}

}  // namespace hashlife
