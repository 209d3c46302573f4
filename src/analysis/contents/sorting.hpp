// Sorting cells into objects and active regions, where some of them may never repeat.
#pragma once

#include <vector>

#include "analysis/objects/recogniser.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

struct SortedCells {
  std::vector<Object> objects;  ///< At time 0.
  std::vector<Cells> active;
  /// What is left of the budget for long periods.
  std::int64_t budget = 0;
};

/// Runs each cluster alone, and one that does not repeat together with its neighbours. Periods
/// above 64 are looked for until `budget` cells have been stepped. May throw Stopped.
[[nodiscard]] SortedCells sort_clusters(std::vector<Cells> clusters, ObjectRecogniser& recogniser,
                                        Time max_period, std::int64_t budget);

}  // namespace hashlife
