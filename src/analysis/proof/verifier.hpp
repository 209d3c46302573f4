// What a strategy may claim, and the only code that can call a claim proven. The verifier knows no
// strategy. It trusts the pattern's true states, shifts, equality and the collision proof, so a
// fault in a heuristic costs an answer and never gives a false one.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "analysis/objects/object.hpp"
#include "analysis/proof/figure.hpp"
#include "engine/pattern/repeat_search.hpp"

namespace hashlife {

/// From `time` on, the pattern is these objects, and they never interact.
struct Ash {
  Time time = 0;
  std::vector<Object> objects;
};

/// Plain data, which may be false in any way. Only a Repeat can hold on a bounded grid.
using Claim = std::variant<Repeat, Ash, Figure>;

/// What a proven analysis rests on. A Repeat or an Ash holds from the lifespan, and a Repeat has
/// its least period.
struct ProvenClaim {
  Pattern start;  ///< On the plane, it has been moved so that its bounding box begins at (0, 0).
  Claim claim;
};

/// A claim that holds.
class Proof {
 public:
  /// Empty unless the claim is shown to hold of the pattern that `snapshots` follows. Throws
  /// Stopped.
  [[nodiscard]] static std::optional<Proof> verify(Claim claim, const Snapshots& snapshots);

  [[nodiscard]] const Claim& claim() const { return claim_; }

 private:
  explicit Proof(Claim claim) : claim_(std::move(claim)) {}

  Claim claim_;
};

}  // namespace hashlife
