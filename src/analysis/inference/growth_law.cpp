#include "analysis/inference/growth_law.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/inference/trial.hpp"
#include "base/limits.hpp"

namespace hashlife {
namespace {

constexpr std::array simple_powers{2.0,     5.0 / 3, 1.5,     4.0 / 3, 1.0, 0.75,
                                   2.0 / 3, 0.5,     1.0 / 3, 0.25,    0.0};
constexpr int most_logarithms = 3;

/// A law is clearly better than a rival whose error is this many times its own.
constexpr double clearly = 3;

/// A law's form, without its numbers.
struct Form {
  double power = 0;
  std::optional<int> logarithms;

  friend bool operator==(const Form&, const Form&) = default;
};

/// How many times a power's error is exceeded by that of the powers `step` to either side.
double sharpness(const Trial& trial, double power, double step) {
  constexpr double most_error = 0.15;
  const Trial::Result result = trial.run(power);
  if (!result.leads || result.error > most_error) return 0;
  return std::min(trial.error(power - step), trial.error(power + step)) / result.error;
}

/// With any number of logarithms.
double least_error(const Trial& trial, double power) {
  double least = trial.error(power, most_logarithms);
  for (int i = 0; i < most_logarithms; ++i) least = std::min(least, trial.error(power, i));
  return least;
}

/// Over a short time, a logarithm looks like a small extra power. So it must beat all of those.
std::optional<int> count_logarithms(const Trial& trial, double power) {
  for (int count = 1; count <= most_logarithms; ++count) {
    const Trial::Result result = trial.run(power, count);
    bool holds = result.leads && result.error < 0.05 &&
                 clearly * result.error < trial.error(power, count - 1) &&
                 result.error < 2 * trial.error(power, count + 1);
    for (int i = 1; holds && i <= 60; ++i) {
      holds = 2 * result.error < trial.error(power + i / 200.0);
    }
    if (holds) return count;
  }
  return std::nullopt;
}

/// Logarithms, and powers that are no simple fraction, take this long to tell from their rivals.
bool is_long(const Trial& trial) { return trial.doublings() >= 12; }

std::optional<Form> simple_form(const Trial& trial, double power) {
  const double sharp = power == 0 ? 0 : sharpness(trial, power, 0.05);
  const double error = trial.error(power);
  const bool no_logarithm =
      error < 1e-4 || (error < 0.004 && error < clearly * trial.error(power, 1));
  if (sharp > 20 && no_logarithm) return Form{power, 0};
  // With a fractional power as well, there are enough laws to fit almost anything.
  if (is_long(trial) && (power == 0 || power == 1)) {
    if (const std::optional<int> count = count_logarithms(trial, power)) return Form{power, count};
  }
  return sharp > clearly ? std::optional(Form{power, std::nullopt}) : std::nullopt;
}

/// To two places. Near a whole number it would more likely be a logarithm in disguise.
std::optional<Form> odd_form(const Trial& trial, double error_to_beat) {
  std::pair best{error_to_beat, 0.0};
  for (int hundredths = 15; hundredths <= 190; ++hundredths) {
    best = std::min(best, {trial.error(hundredths / 100.0), hundredths / 100.0});
  }
  const double power = best.second;
  if (power == 0 || std::abs(power - 1) < 0.15 || sharpness(trial, power, 0.02) <= clearly) {
    return std::nullopt;
  }
  return Form{power, std::nullopt};
}

/// The simplest that holds, unless another does far better.
std::optional<Form> best_form(const Trial& trial, bool only_quadratic) {
  check_stop();
  if (!trial.is_fair()) return std::nullopt;
  std::vector<double> errors;
  errors.reserve(simple_powers.size());
  for (const double power : simple_powers) errors.push_back(least_error(trial, power));
  const double error_to_beat = 2 * std::ranges::min(errors);
  for (std::size_t i = 0; i < (only_quadratic ? 1 : errors.size()); ++i) {
    if (errors[i] > error_to_beat) continue;
    if (const std::optional<Form> form = simple_form(trial, simple_powers.at(i))) return form;
  }
  return is_long(trial) && !only_quadratic ? odd_form(trial, error_to_beat) : std::nullopt;
}

/// Many patterns grow in step with time for long, before a slower process shows. So a law must hold
/// for most of the pattern's age, which is counted in doublings from its size.
Trial long_trial(std::span<const Sample> samples, const Integer& size) {
  return {samples, 0.6 * (log2_of(samples.back().generation) - log2_of(size))};
}

Integer times(const Integer& number, double ratio) {
  constexpr int bits = 24;
  return number * std::llround(std::ldexp(std::clamp(ratio, 0.0, 1e6), bits)) >> bits;
}

GrowthLaw law_of(const Form& form, const Trial& trial) {
  const Trial::Result result = trial.run(form.power, form.logarithms.value_or(0));
  GrowthLaw law;
  law.exponent = std::round(100 * form.power) / 100;
  law.logarithms = form.logarithms;
  law.is_mature = form.logarithms > 0 || (form.logarithms == 0 && result.lower_share < 0.02);
  if (form.logarithms == 0) {
    // Lower terms that the law lacks are likely to be a fraction of those that it has.
    law.coefficient = {result.coefficient,
                       std::max({result.drift, result.worst, result.lower_share / 8, 1e-9})};
  }
  for (std::size_t i = 0; const Sample& sample : trial.samples()) {
    (i < trial.fitted_count() ? law.fitted : law.predicted)
        .push_back({sample.generation, times(sample.population, result.ratios[i]), std::nullopt});
    ++i;
  }
  return law;
}

}  // namespace

std::optional<double> Estimate::sure_digits() const {
  const double places = -std::ceil(std::log10(2 * relative_doubt * value));
  // A whole power of ten is exact, where its reciprocal is not.
  const double scale = std::pow(10.0, std::abs(places));
  const double digits = std::round(places > 0 ? value * scale : value / scale);
  if (digits < 10) return std::nullopt;
  return places > 0 ? digits / scale : digits * scale;
}

std::optional<GrowthLaw> find_growth_law(std::span<const Sample> samples, const Integer& size) {
  if (samples.empty()) return std::nullopt;
  const Trial trial = long_trial(samples, size);
  std::optional<Form> form = best_form(trial, false);
  const bool simple = form && std::ranges::count(simple_powers, form->power) != 0;
  if (form && (!simple || form->logarithms > 0)) {
    // These have the most freedom, so they must also have been the choice some time earlier.
    const std::span earlier = samples.first(samples.size() - trial.samples().size() / 8);
    if (best_form(long_trial(earlier, size), false) != form) form.reset();
  }
  if (form && (form->power < 2 || form->logarithms)) return law_of(*form, trial);

  // Nothing can overtake quadratic growth, so that need not have held for long.
  const Trial short_trial(samples, 7);
  if (const std::optional<Form> late = best_form(short_trial, true)) {
    return law_of(*late, short_trial);
  }
  return form ? std::optional(law_of(*form, trial)) : std::nullopt;
}

}  // namespace hashlife
