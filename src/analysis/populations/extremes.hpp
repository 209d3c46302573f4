#pragma once

#include "hashlife/analysis.hpp"

namespace hashlife {

/// The least and the greatest of the populations that it has been told, in any order.
struct Extremes {
  Extremes(const Integer& time, const Integer& population)
      : least(population), peak{population, time}, unbroken_to(time) {}

  void observe(const Integer& time, const Integer& population) {
    if (time == unbroken_to + 1) ++unbroken_to;
    if (population < least) least = population;
    if (population > peak.population || (population == peak.population && time < peak.generation)) {
      peak = {population, time};
    }
  }

  Integer least;
  Peak peak;            ///< It is never marked exact.
  Integer unbroken_to;  ///< It has been told every generation from the first to this, in order.
};

}  // namespace hashlife
