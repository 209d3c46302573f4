#pragma once

#include "engine/geometry/cells.hpp"
#include "hashlife/analysis.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// Fills in the mod and the symmetry of a cycle on the plane. Only the turns under which the rule
/// acts alike count. The cycle has its least period. May throw Stopped.
void measure_symmetry(const Cycle& cycle, const Rule& rule, Periodic& periodic);

}  // namespace hashlife
