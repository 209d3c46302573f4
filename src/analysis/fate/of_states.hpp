#pragma once

#include <optional>

#include "analysis/fate/evidence.hpp"
#include "analysis/proof/verifier.hpp"

namespace hashlife {

/// Analyses a pattern on the plane whose rule has more than two states, or walls. It can prove only
/// that the whole dies or repeats, which `told` may have done already. Throws Stopped.
void analyse_states(Analysis& analysis, std::optional<Proof> told, Evidence& evidence);

}  // namespace hashlife
