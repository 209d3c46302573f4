#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hashlife/analysis.hpp"
#include "hashlife/series.hpp"

namespace hashlife::report {

/// Population against generation, as SVG. It takes any number of samples in bounded memory: each
/// column of the picture keeps its first, last, least and greatest. Not thread-safe.
class Plot {
 public:
  /// Both axes are logarithmic if asked, or if the numbers are too large for anything else.
  Plot(Integer generations, bool logarithmic);

  void add(const Sample& sample);

  /// Marks the peak, the lifespan and the releases of the analysis, as far as the plot reaches. For
  /// inferred growth it draws the samples and the law instead.
  [[nodiscard]] std::string svg(const std::string& title, const Analysis& analysis) const;

 private:
  struct Column {
    Sample first, least, greatest, last;
  };

  Integer generations_;
  bool logarithmic_;
  std::vector<std::optional<Column>> columns_;
};

/// The samples and the law of inferred growth, on logarithmic axes. Empty for any other fate.
[[nodiscard]] std::optional<std::string> plot_of_inference(const Analysis& analysis,
                                                           const std::string& title);

/// The plot of all that matters in an analysis. If `control` stops it, the curve ends early. That
/// of inferred growth always has logarithmic axes.
[[nodiscard]] std::string plot_of(const Pattern& pattern, const Analysis& analysis,
                                  const std::string& title, bool logarithmic,
                                  const Control& control);

}  // namespace hashlife::report
