#pragma once

#include "engine/geometry/cells.hpp"
#include "hashlife/analysis.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// Fills in the totalistic and the isotropic rules in which a cycle of `rule`, on the plane, has
/// the same phases. May throw Stopped.
void measure_rule_ranges(const Cycle& cycle, const Rule& rule, Periodic& periodic);

}  // namespace hashlife
