#include "analysis/inference/trend.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "analysis/inference/explosion.hpp"
#include "analysis/inference/trial.hpp"
#include "base/numbers.hpp"

namespace hashlife {

void Trend::add(const Integer& time, const Integer& population) {
  assert(samples_.empty() || time >= samples_.back().generation);
  samples_.push_back({time, population, std::nullopt});
  if (population > samples_[record_].population) record_ = samples_.size() - 1;
  if (time == 0 || lowest_bit(time) + 1 != bit_length(time)) return;
  Integer sum;
  for (const Sample& sample : samples().subspan(doubling_start_)) sum += sample.population;
  doublings_.push_back({lowest_bit(time), population, sum / (samples_.size() - doubling_start_),
                        samples_[record_].population});
  doubling_start_ = samples_.size();
}

std::optional<Sample> Trend::record() const {
  return samples_.empty() ? std::nullopt : std::optional(samples_[record_]);
}

bool Trend::is_rising() const {
  const auto record = [&](std::size_t back) {
    return doublings_[doublings_.size() - 1 - std::min(back, doublings_.size() - 1)].record;
  };
  return !doublings_.empty() &&
         (4 * record(0) > 5 * record(2) ||
          (record(0) > record(1) && record(1) > record(2) && record(2) > record(3)));
}

/// A replicator has one population at every power of two, and a sawtooth may.
bool Trend::is_in_trough() const {
  return !doublings_.empty() && 2 * doublings_.back().last < doublings_.back().record;
}

bool Trend::looks_polynomial() const {
  if (is_in_trough()) return false;
  // Ships may swell and shrink. Times that are a few doublings apart find most in the same phase.
  return std::ranges::any_of(std::array<std::size_t, 5>{1, 2, 3, 4, 6}, [&](std::size_t step) {
    if (doublings_.size() <= 3 * step) return false;
    const auto at = [&](std::size_t back) -> const Doubling& {
      return doublings_[doublings_.size() - 1 - back * step];
    };
    // Over equal ratios r of time, this combination takes 1, t and t^2 to nothing.
    const Integer r = power_of_two(at(0).time_log2 - at(1).time_log2);
    const Integer sum = 1 + r + r * r;
    const Integer rest =
        at(0).last - sum * at(1).last + r * sum * at(2).last - r * r * r * at(3).last;
    return abs(rest) * 256 <= at(0).last;
  });
}

bool Trend::is_converging() const {
  constexpr std::size_t span = 9;
  if (is_in_trough()) return false;
  if (doublings_.size() < span) return true;
  const std::span last = std::span(doublings_).last(span);
  const bool quadratic = last.back().mean > 3 * last[span - 2].mean;
  // A linear law's error is bounded, and a quadratic one's goes with the time.
  const auto error = [&](std::size_t i) {
    const Integer linear = last[i].mean - 3 * last[i - 1].mean + 2 * last[i - 2].mean;
    if (!quadratic) return Integer(abs(linear));
    return Integer(
        abs(linear - 4 * (last[i - 1].mean - 3 * last[i - 2].mean + 2 * last[i - 3].mean))
        << (span - i));
  };
  return std::max(error(span - 1), error(span - 2)) <= 3 * std::max({error(3), error(4), error(5)});
}

bool Trend::looks_like_root() const {
  // In each era the time grows 16-fold, and the record's gain from 1.5-fold to 10-fold.
  constexpr std::size_t era = 4;
  const auto gain = [&](std::size_t back) {
    const std::size_t end = doublings_.size() - 1 - back * era;
    return Integer(doublings_[end].record - doublings_[end - era].record);
  };
  return doublings_.size() > 3 * era &&
         std::ranges::all_of(std::array<std::size_t, 2>{0, 1}, [&](std::size_t back) {
           return 2 * gain(back) > 3 * gain(back + 1) && gain(back) < 10 * gain(back + 1);
         });
}

bool Trend::keeps_growing(const Integer& from) const {
  const std::span seen(
      std::ranges::lower_bound(doublings_, bit_length(from) - 1, {}, &Doubling::time_log2),
      doublings_.end());
  if (seen.size() < 4) return false;
  if (seen.size() > 12 && looks_like_root()) return true;
  // Quickly: the record has risen by a good share in each of the last three eras, short or long.
  for (const std::size_t era : {std::size_t{1}, (seen.size() - 1) / 3}) {
    const auto rose = [&](std::size_t back) {
      const std::size_t end = seen.size() - 1 - back * era;
      return 4 * seen[end].record > 5 * seen[end - era].record;
    };
    if (rose(0) && rose(1) && rose(2)) return true;
  }
  // Slowly: each half of the time lies wholly above the half before, but for a margin between them.
  const std::size_t era = seen.size() / 5;
  const auto means = [&](std::size_t back) {
    const auto [least, most] =
        std::ranges::minmax_element(seen.last((back + 1) * era).first(era), {}, &Doubling::mean);
    return std::pair(least->mean, most->mean);
  };
  return era >= 4 && means(0).first > means(2).second && means(2).first > means(4).second &&
         means(0).second > means(1).second;
}

bool Trend::has_stalled() const {
  const std::size_t span = std::max<std::size_t>(16, doublings_.size() / 4);
  return doublings_.size() > span &&
         doublings_.back().record == doublings_[doublings_.size() - 1 - span].record;
}

bool Trend::rises_as_square() const {
  if (doublings_.size() < 3) return false;
  const std::span last = std::span(doublings_).last(3);
  return last[2].time_log2 - last[0].time_log2 == 2 &&
         hashlife::rises_as_square(last[0].last, last[1].last, last[2].last);
}

double Trend::slope() const {
  const std::span later =
      std::span(doublings_)
          .last(std::min(doublings_.size(), std::max<std::size_t>(4, doublings_.size() / 2)));
  double mean_time = 0;
  for (const Doubling& doubling : later) {
    mean_time += doubling.time_log2 / static_cast<double>(later.size());
  }
  double covariance = 0;
  double variance = 0;
  for (const Doubling& doubling : later) {
    covariance += (doubling.time_log2 - mean_time) * log2_of(doubling.record);
    variance += std::pow(doubling.time_log2 - mean_time, 2);
  }
  return variance > 0 && covariance > 0 ? std::round(100 * covariance / variance) / 100 : 0;
}

}  // namespace hashlife
