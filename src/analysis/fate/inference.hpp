// Growth that was seen but not proven.
#pragma once

#include "analysis/fate/evidence.hpp"

namespace hashlife {

/// Whether the population has gone on rising since long after anything could have crossed the
/// start.
[[nodiscard]] bool seems_unbounded(const Evidence& evidence);

/// What the evidence suggests, once the samples have ended; empty unless that is growth. Throws
/// Stopped.
[[nodiscard]] std::optional<Growth> infer_growth(const Evidence& evidence);

}  // namespace hashlife
