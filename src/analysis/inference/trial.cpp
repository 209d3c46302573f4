#include "analysis/inference/trial.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/inference/least_squares.hpp"
#include "base/numbers.hpp"

namespace hashlife {

double log2_of(const Integer& number) {
  if (number <= 1) return 0;
  const int dropped = std::max(0, bit_length(number) - 64);
  return std::log2(Integer(number >> dropped).convert_to<double>()) + dropped;
}

Trial::Trial(std::span<const Sample> samples, double doublings) : doublings_(doublings) {
  if (samples.empty() || doublings <= 0) return;
  const double end = log2_of(samples.back().generation);
  const double last = log2_of(samples.back().population);
  for (const Sample& sample : samples) {
    const double time = log2_of(sample.generation) - end;
    if (time < -doublings) continue;
    const std::size_t part =
        std::min(parts - 1, static_cast<std::size_t>((1 + time / doublings) * parts));
    readings_.push_back({time, log2_of(sample.population) - last, part});
    if (part < fitted_parts) ++fitted_count_;
  }
  samples_ = samples.last(readings_.size());
}

bool Trial::is_fair() const {
  // Beyond this a law's terms leave the range of a double.
  constexpr double most_doublings = 200;
  return doublings_ >= 5 && doublings_ <= most_doublings && fitted_count_ >= 12 &&
         readings_.size() >= fitted_count_ + 6;
}

/// Each value is divided by the true population, so that errors are relative.
std::vector<double> Trial::term(double power, int logarithms) const {
  std::vector<double> values;
  values.reserve(readings_.size());
  for (const Reading& reading : readings_) {
    values.push_back(std::exp2(power * reading.time - reading.population));
    for (int i = 0; i < logarithms; ++i) values.back() *= reading.time / doublings_;
  }
  return values;
}

Trial::Result Trial::run(double power, int logarithms) const {
  // Nearer to 1, a multiple of t could stand in for much of the leading term.
  const bool has_linear_term = power > 1.2;
  std::vector<std::vector<double>> terms;
  for (int count = logarithms; count >= 0; --count) terms.push_back(term(power, count));
  const std::size_t leading_terms = terms.size();
  if (has_linear_term) terms.push_back(term(1, 0));
  if (power != 0) terms.push_back(term(0, 0));
  const std::vector<double> weights = least_squares(terms, std::vector(fitted_count_, 1.0));

  Result result;
  std::array<double, parts> sums{};
  std::array<int, parts> counts{};
  for (std::size_t i = 0; i < readings_.size(); ++i) {
    double ratio = 0;
    for (std::size_t j = 0; j < terms.size(); ++j) ratio += weights[j] * terms[j][i];
    result.ratios.push_back(ratio);
    sums.at(readings_[i].part) += ratio - 1;
    ++counts.at(readings_[i].part);
    if (i >= fitted_count_) result.worst = std::max(result.worst, std::abs(ratio - 1));
  }
  double squares = 0;
  for (std::size_t i = 0; i < parts; ++i) squares += std::pow(sums[i] / std::max(counts[i], 1), 2);
  // Below this, one law could beat another by rounding alone.
  constexpr double least_error = 1e-9;
  result.error = std::max(least_error, std::sqrt(squares / parts));

  // At the last sample each logarithm is 0, and each power is 1.
  const double leading = weights[leading_terms - 1];
  result.lower_share = std::abs(1 - leading / result.ratios.back());
  result.leads =
      weights.front() > 0 && leading > (has_linear_term ? 4 * std::abs(weights[leading_terms]) : 0);
  if (logarithms == 0 && result.leads) {
    const double refitted = least_squares(terms, std::vector(readings_.size(), 1.0)).front();
    result.drift = std::abs(refitted / leading - 1);
    result.coefficient = refitted * std::exp2(log2_of(samples_.back().population) -
                                              power * log2_of(samples_.back().generation));
  }
  return result;
}

}  // namespace hashlife
