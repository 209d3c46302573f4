// What one repeat of a ribbon is made of.
#pragma once

#include <vector>

#include "analysis/growth/late_state.hpp"
#include "analysis/objects/far_object.hpp"
#include "analysis/objects/recogniser.hpp"

namespace hashlife {

struct Ribbon {
  /// What the objects leave unexplained.
  enum class Rest : std::uint8_t {
    nothing,
    wick,     ///< An unbroken line of cells.
    unknown,  ///< Pieces that were too large to recognise.
  };

  std::array<std::size_t, 2> corners{};
  /// Those of one repeat that last, whatever their speed along the ribbon.
  std::vector<FarObject> objects;
  Rest rest = Rest::unknown;
  double rest_cells_per_generation = 0;
};

/// Each ribbon of a figure of linear growth. The objects are run on by arithmetic, and compared
/// with the ribbon's cells at later times and with its exact population. Throws Stopped.
[[nodiscard]] std::vector<Ribbon> read_ribbons(const LateState& late, ObjectRecogniser& recogniser);

}  // namespace hashlife
