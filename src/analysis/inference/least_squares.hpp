#pragma once

#include <vector>

namespace hashlife {

/// The weights of the `columns` whose sum comes nearest to `target`, over the target's length.
/// Columns may be longer. One that adds nothing to those before it gets the weight 0.
[[nodiscard]] std::vector<double> least_squares(std::vector<std::vector<double>> columns,
                                                std::vector<double> target);

}  // namespace hashlife
