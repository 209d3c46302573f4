#include "analysis/populations/law.hpp"

#include <cmath>

#include "base/numbers.hpp"

namespace hashlife {
namespace {

constexpr int max_order = 2;

/// The difference of this degree, at intervals of `lag`, that ends at values[last].
std::int64_t difference(std::span<const std::int32_t> values, std::size_t last, std::size_t lag,
                        int degree) {
  std::int64_t sum = 0;
  std::int64_t weight = 1;
  for (int i = 0; i <= degree; ++i, last -= lag) {
    sum += weight * values[last];
    weight = -weight * (degree - i) / (i + 1);
  }
  return sum;
}

}  // namespace

std::optional<Law> Law::fit(std::span<const std::int32_t> values, Time start) {
  constexpr std::size_t fewest_values = 16;
  const std::size_t half = values.size() / 2;
  if (half < fewest_values) return std::nullopt;
  // Most periods fail at the first check. Values that only lately turned steady pass many checks
  // for many periods, so the time for those is rationed.
  std::size_t checks_left = 64 * values.size();
  for (int order = 0; order <= max_order; ++order) {
    const auto span = static_cast<std::size_t>(order) + 1;
    for (std::size_t period = 1; (span + 1) * period <= half; ++period) {
      const std::size_t first = values.size() - half + span * period;
      const auto holds = [&](std::size_t last) {
        return difference(values, last, period, order + 1) == 0;
      };
      if (!holds(first)) continue;
      std::size_t end = values.size();
      for (; end > first && checks_left > 0 && holds(end - 1); --checks_left) --end;
      if (end > first) continue;

      Law law;
      law.order_ = order;
      law.period_ = static_cast<Time>(period);
      const std::size_t base = values.size() - span * period;
      law.start_ = start + static_cast<Time>(base);
      law.terms_.resize(period);
      for (std::size_t phase = 0; phase < period; ++phase) {
        for (std::size_t degree = 0; degree < span; ++degree) {
          law.terms_[phase][degree] =
              difference(values, base + phase + degree * period, period, static_cast<int>(degree));
        }
      }
      return law;
    }
  }
  return std::nullopt;
}

Integer Law::predict(const Integer& time) const {
  const auto periods = floor_div<Integer>(time - start_, period_);
  const auto& [value, first, second] =
      terms_[Integer(time - start_ - periods * period_).convert_to<std::size_t>()];
  return value + periods * first + periods * (periods - 1) / 2 * second;
}

double Law::coefficient() const {
  Integer sum;
  for (const auto& terms : terms_) sum += terms[static_cast<std::size_t>(order_)];
  return sum.convert_to<double>() / std::pow(static_cast<double>(period_), order_ + 1) /
         (order_ == 2 ? 2 : 1);
}

}  // namespace hashlife
