#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hashlife/series.hpp"

namespace hashlife {

/// Populations sampled ever further apart, and what they suggest. Nothing here is proof.
class Trend {
 public:
  /// Samples come in order. One at a power of two ends a *doubling*, and only those that have ended
  /// count below.
  void add(const Integer& time, const Integer& population);

  [[nodiscard]] std::span<const Sample> samples() const { return samples_; }
  /// Of the last sample, or -1.
  [[nodiscard]] Integer time() const {
    return samples_.empty() ? Integer(-1) : samples_.back().generation;
  }
  /// The largest so far, at its earliest.
  [[nodiscard]] std::optional<Sample> record() const;

  /// Whether the population has lately been setting records.
  [[nodiscard]] bool is_rising() const;
  /// Whether it is close to a polynomial of degree 2 or less.
  [[nodiscard]] bool looks_polynomial() const;
  /// Whether it strays from one no more than it used to, which shows sooner if it is noisy.
  [[nodiscard]] bool is_converging() const;
  /// Whether its records have long gone with a root of the time, as no polynomial does.
  [[nodiscard]] bool looks_like_root() const;
  /// Whether it has risen for so long since `from` that it seems to have no bound.
  [[nodiscard]] bool keeps_growing(const Integer& from) const;

  /// Whether it has set no record in the last quarter of the doublings, which are 16 at least.
  [[nodiscard]] bool has_stalled() const;
  /// Whether it has gone nearly as the square of the time, in the last two doublings.
  [[nodiscard]] bool rises_as_square() const;

  /// The slope of the later doublings' records, on logarithmic axes. It is good only for deciding
  /// how much to sample.
  [[nodiscard]] double slope() const;

 private:
  struct Doubling {
    int time_log2;
    Integer last;
    Integer mean;
    Integer record;  // Of all time so far.
  };

  [[nodiscard]] bool is_in_trough() const;

  std::vector<Sample> samples_;
  std::vector<Doubling> doublings_;
  std::size_t doubling_start_ = 0;  // The first sample of the one that has not ended.
  std::size_t record_ = 0;
};

}  // namespace hashlife
