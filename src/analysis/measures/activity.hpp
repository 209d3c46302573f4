#pragma once

#include "engine/geometry/cells.hpp"
#include "hashlife/analysis.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// Fills in the heat; and unless the cycle moves, its rotor, stator, volatilities and envelope.
/// The cycle has its least period. May throw Stopped.
void measure_activity(const Cycle& cycle, Periodic& periodic);

}  // namespace hashlife
