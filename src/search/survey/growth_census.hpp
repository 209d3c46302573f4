// Linear growth as Catagolue counts it: a yl code for each source, and the ash beside them.
#pragma once

#include <string>
#include <vector>

#include "analysis/objects/recogniser.hpp"
#include "analysis/proof/figure.hpp"
#include "engine/pattern/snapshots.hpp"

namespace hashlife {

/// A code for each gun or puffer of a proven linear figure, and one for each object that is no part
/// of a source, nor of a trail or stream that repeats without a gap back to its source. Empty if
/// they cannot be told apart. Throws Stopped.
[[nodiscard]] std::vector<std::string> census_of_growth(const Figure& figure,
                                                        ObjectRecogniser& recogniser,
                                                        const Snapshots& snapshots);

}  // namespace hashlife
