#pragma once

#include "analysis/fate/evidence.hpp"
#include "analysis/proof/verifier.hpp"

namespace hashlife {

/// Writes down what follows from a proof about a pattern on the plane. False, with nothing written,
/// if the pattern settles but its exact lifespan is out of reach. Of a periodic input, it fills in
/// only the motion.
///
/// If it throws Stopped or MemoryError, the verdict is either still undecided or stands, with the
/// rest of its description missing.
[[nodiscard]] bool conclude(Analysis& analysis, const Proof& proof, Evidence& evidence);

/// The one place where an analysis becomes proven.
void set_verdict(Analysis& analysis, Verdict verdict, const Proof& proof);

/// For a pattern whose objects are not told apart. `least` is the least_repeat() of the proof's
/// claim, and `last` the state from which it holds.
void conclude_cycle(Analysis& analysis, const Proof& proof, const Repeat& least,
                    const Pattern& last);

}  // namespace hashlife
