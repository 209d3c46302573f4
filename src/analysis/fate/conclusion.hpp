#pragma once

#include "analysis/fate/evidence.hpp"
#include "analysis/proof/verifier.hpp"

namespace hashlife {

/// Writes down what follows from a proof. False, with nothing written,
/// if the pattern settles but its exact lifespan is out of reach. Of a periodic input, it fills in
/// only the motion.
///
/// If it throws Stopped or MemoryError, the verdict is either still undecided or stands, with the
/// rest of its description missing.
[[nodiscard]] bool conclude(Analysis& analysis, const Proof& proof, Evidence& evidence);

}  // namespace hashlife
