// Saving a proof, for hashlife-check. docs/certificates.md has the format.
#pragma once

#include <string>

#include "hashlife/analysis.hpp"

namespace hashlife {

/// Throws InputError, naming the rule or its grid, if no analysis of this pattern has a
/// certificate. Call it before long work.
void check_can_certify(const Pattern& pattern);

/// The text of the certificate of an analysis that had AnalysisOptions::keep_claim. Throws what
/// check_can_certify() does, and Error if nothing was proven. Thread safety: that of the pattern's
/// universe.
[[nodiscard]] std::string certificate(const Analysis& analysis);

}  // namespace hashlife
