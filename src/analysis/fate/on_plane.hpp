#pragma once

#include <optional>

#include "analysis/fate/evidence.hpp"
#include "analysis/proof/figure.hpp"

namespace hashlife {

/// Decides the fate of a pattern on the unbounded plane. The strategies take turns until the
/// verifier accepts a claim; failing that, growth may be inferred. If nothing is left to try, the
/// verdict stays undecided, with its reason. Throws Stopped or MemoryError: see conclude().
void analyse_on_plane(Analysis& analysis, Evidence& evidence);

/// The pattern's figure, if it is soon proven to grow for ever by ribbons or faces. Throws Stopped
/// or MemoryError.
[[nodiscard]] std::optional<Figure> prove_growth(Evidence& evidence);

}  // namespace hashlife
