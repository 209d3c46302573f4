#pragma once

#include <cstdint>

#include "engine/geometry/cells.hpp"
#include "hashlife/search.hpp"

namespace hashlife {

/// The changes of a few cells in a pattern's bounding box and its margin. They are numbered with
/// the smallest first, so a search for larger changes extends one for smaller. Immutable.
class Perturbations {
 public:
  /// Throws InputError for bad settings.
  explicit Perturbations(const SearchSettings& settings);

  [[nodiscard]] std::int64_t count() const { return count_; }
  /// The changed pattern, in the coordinates of the original.
  [[nodiscard]] Cells at(std::int64_t number) const;

 private:
  Cells original_;
  Box area_;
  std::int64_t places_ = 0;
  std::int64_t count_ = 0;
};

}  // namespace hashlife
