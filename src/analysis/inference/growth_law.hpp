// Choosing among laws by how well they predict.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hashlife/series.hpp"

namespace hashlife {

struct Estimate {
  double value = 0;
  double relative_doubt = 0;

  /// With a last digit that is right within one. Empty if that leaves fewer than two.
  [[nodiscard]] std::optional<double> sure_digits() const;
};

/// The population goes as t^exponent (log t)^logarithms.
struct GrowthLaw {
  double exponent = 0;
  /// Missing if the power stood out, but what goes with it did not.
  std::optional<int> logarithms;
  std::optional<Estimate> coefficient;  ///< Of the power, if there are no logarithms.
  /// Whether the lower terms have died away, so that the slope has stopped moving.
  bool is_mature = false;
  /// Its values at the samples that it was fitted to, and at the later ones.
  std::vector<Sample> fitted;
  std::vector<Sample> predicted;
};

/// The law that predicts the last of the samples clearly better than its rivals do, if there is
/// one. `size` is the width and height of the pattern, added. Throws Stopped.
[[nodiscard]] std::optional<GrowthLaw> find_growth_law(std::span<const Sample> samples,
                                                       const Integer& size);

}  // namespace hashlife
