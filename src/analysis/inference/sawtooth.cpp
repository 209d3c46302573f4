#include "analysis/inference/sawtooth.hpp"

#include <algorithm>

#include "analysis/populations/population_scan.hpp"
#include "base/numbers.hpp"

namespace hashlife {
namespace {

/// The samples at which the population has fallen to a small share of what it was and will be.
std::vector<std::size_t> troughs_among(std::span<const Sample> samples) {
  constexpr int depth = 2;
  std::vector<std::size_t> troughs;
  for (std::size_t i = 1, high = 0, low = 0; i < samples.size(); ++i) {
    if (samples[i].population < samples[low].population) low = i;
    if (samples[i].population <= samples[high].population) continue;
    if (depth * samples[low].population < samples[high].population) troughs.push_back(low);
    high = low = i;
  }
  return troughs;
}

/// The least population between two times, if it falls and then rises, give or take some noise.
std::optional<Sample> bottom_between(Integer first, Integer last, const Snapshots& snapshots) {
  // The slopes are so gentle that the noise hides the bottom for this long.
  constexpr Time window = Time{1} << 15;
  Pattern start = snapshots.at(first);
  Integer lowest = first;
  while (last - first > window / 2) {
    const Integer stride = power_of_two(bit_length(last - first) - 4);
    Pattern state = snapshots.at(first = (first + stride - 1) / stride * stride, start);
    std::vector<Pattern> states{state};
    for (Integer time = first + stride; time <= last; time += stride) {
      states.push_back(state = advanced(state, stride));
    }
    const auto least = std::ranges::min_element(states, {}, &Pattern::population);
    lowest = snapshots.time_of(*least);
    if (least != states.begin()) start = *std::prev(least);
    first = std::max<Integer>(0, lowest - stride);
    last = lowest + stride;
  }
  first = std::max<Integer>(0, lowest - std::min<Integer>(window, lowest / 4));
  const Time count = 2 * narrow(lowest - first);
  const Pattern state = snapshots.at(first);
  if (scan_cost(state, count) > 1 << 22) return std::nullopt;
  std::optional<Sample> bottom;
  scan_populations(state, count, [&](Time i, const Integer& population) {
    if (!bottom || population < bottom->population) bottom = {first + i, population, std::nullopt};
  });
  return bottom;
}

}  // namespace

std::optional<Sawtooth> find_sawtooth(std::span<const Sample> samples, const Snapshots& snapshots) {
  const std::vector<std::size_t> troughs = troughs_among(samples);
  if (troughs.size() < 3) return std::nullopt;
  std::vector<Sample> bottoms;
  for (const std::size_t i : std::span(troughs).last(std::min<std::size_t>(4, troughs.size()))) {
    const std::optional<Sample> bottom =
        bottom_between(samples[i - 1].generation, samples[i + 1].generation, snapshots);
    if (bottom) bottoms.push_back(*bottom);
  }
  if (bottoms.size() < 3) return std::nullopt;
  const Integer least = std::ranges::min(bottoms, {}, &Sample::population).population;
  const std::span last = std::span(bottoms).last(3);
  const Integer earlier = last[1].generation - last[0].generation;
  if (std::ranges::count(bottoms, least, &Sample::population) < 2 || earlier <= 0) {
    return std::nullopt;
  }
  const Integer hundredths =
      (200 * (last[2].generation - last[1].generation) + earlier) / (2 * earlier);
  if (hundredths <= 100) return std::nullopt;
  return Sawtooth{least, hundredths.convert_to<double>() / 100};
}

}  // namespace hashlife
