#pragma once

#include <span>
#include <vector>

#include "hashlife/series.hpp"

namespace hashlife {

/// A test for laws of the form t^p (log t)^q. A law is fitted to the first two thirds of some
/// samples, on a logarithmic scale of time, and must predict the rest. It may have lower terms:
/// fewer logarithms, a constant, and if p is well above 1, a multiple of t.
class Trial {
 public:
  struct Result {
    /// The typical relative error of a ninth of the time, in which noise has averaged out.
    double error = 0;
    /// The greatest relative error of any one prediction.
    double worst = 0;
    /// Of the leading term, if q is 0, and how far that moves when all the samples are fitted.
    double coefficient = 0;
    double drift = 0;
    /// The share of the last population that the lower powers of t account for.
    double lower_share = 0;
    /// Whether the leading term is positive, and outweighs any multiple of t.
    bool leads = false;
    /// For each sample, the law's population over the true one.
    std::vector<double> ratios;
  };

  /// Takes the samples of the last `doublings`, which must outlive it.
  Trial(std::span<const Sample> samples, double doublings);

  /// Whether there are enough samples, spread widely enough, to tell anything.
  [[nodiscard]] bool is_fair() const;
  [[nodiscard]] double doublings() const { return doublings_; }
  [[nodiscard]] std::span<const Sample> samples() const { return samples_; }
  /// How many of them are fitted.
  [[nodiscard]] std::size_t fitted_count() const { return fitted_count_; }

  [[nodiscard]] Result run(double power, int logarithms = 0) const;
  [[nodiscard]] double error(double power, int logarithms = 0) const {
    return run(power, logarithms).error;
  }

 private:
  static constexpr std::size_t parts = 9;
  static constexpr std::size_t fitted_parts = 6;

  /// Logarithms to base 2, less those of the last sample.
  struct Reading {
    double time;
    double population;
    std::size_t part;
  };

  [[nodiscard]] std::vector<double> term(double power, int logarithms) const;

  std::span<const Sample> samples_;
  double doublings_;
  std::vector<Reading> readings_;
  std::size_t fitted_count_ = 0;
};

/// Of the number or 1, whichever is greater.
[[nodiscard]] double log2_of(const Integer& number);

}  // namespace hashlife
