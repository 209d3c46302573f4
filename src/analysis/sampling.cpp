#include "analysis/sampling.hpp"

#include <algorithm>

#include "base/clock.hpp"
#include "hashlife/series.hpp"

namespace hashlife {
namespace {

/// Samples `count` populations after the first.
Samples sample(Time start, Time stride, Time count, const Snapshots& snapshots) {
  Samples samples{start, stride, {}};
  const auto add = [&](const Sample& one) { samples.populations.push_back(one.population); };
  if (!series(snapshots.at(start), {stride * count, stride}, add, snapshots.control())) {
    throw Stopped();
  }
  return samples;
}

std::optional<Time> last_exception(const Law& law, const Samples& samples) {
  for (std::size_t i = samples.populations.size(); i-- > 0;) {
    if (samples.populations[i] != law.predict(samples.time_of(i))) return samples.time_of(i);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Time> check_far(const Law& law, Time from, Time horizon, const Snapshots& snapshots) {
  // A regular pattern costs HashLife about the same for each doubling. One that costs far more is
  // left once it has outlived its own size and history many times over.
  constexpr auto patience = std::chrono::seconds(5);
  const auto started = Clock::now();
  const Rect box = snapshots.start().bounding_box().value_or(Rect{});
  const Integer enough = 16 * (from + box.width + box.height);

  Pattern pattern = snapshots.at(from);
  Time time = from;
  while (time < horizon && (time < enough || Clock::now() - started < patience)) {
    const Time next =
        std::min(horizon, static_cast<Time>(std::bit_ceil(static_cast<std::uint64_t>(time) + 1)));
    pattern = snapshots.advance(pattern, next - time);
    time = next;
    if (pattern.population() != law.predict(time)) return std::nullopt;
  }
  return time;
}

std::optional<Law> fit_each_generation(int order, Time from, const Snapshots& snapshots) {
  constexpr Time longest_window = Time{1} << 17;
  for (Time window = 1024; window <= longest_window; window *= 4) {
    const Samples samples = sample(from, 1, window, snapshots);
    std::optional<Law> law = Law::fit(samples.populations, from);
    if (!law || law->order() != order) continue;
    // A short window can make a long period look like a short one.
    if (!last_exception(*law, sample(from + window, 4 * window + 1, 8, snapshots))) return law;
  }
  return std::nullopt;
}

Time start_of_law(const Law& law, std::span<const Samples> earlier, const Snapshots& snapshots) {
  Time exception = -1;
  Time stride = 0;
  for (const Samples& samples : earlier) {
    if (const std::optional<Time> last = last_exception(law, samples)) {
      exception = *last;
      stride = samples.stride;
    }
  }
  // Each finer pass looks some way past the next coarse sample, which may have fitted by chance.
  constexpr Time refinement = 32;
  constexpr Time strides_searched = 8;
  while (exception >= 0) {
    const Time finer = std::max<Time>(1, stride / refinement);
    const Time count =
        std::max(strides_searched * stride / finer, finer == 1 ? 2 * law.period() : 0);
    const Time last =
        last_exception(law, sample(exception, finer, count, snapshots)).value_or(exception);
    const bool near_the_end = last - exception > count * finer / 2;
    exception = last;
    if (finer == 1 && !near_the_end) break;
    if (!near_the_end) stride = finer;
  }
  return exception + 1;
}

}  // namespace hashlife
