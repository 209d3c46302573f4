// A settled pattern that is too large, or too far-flung, to be followed as a list of Objects.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/objects/far_object.hpp"
#include "analysis/objects/recogniser.hpp"
#include "engine/pattern/snapshots.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// All that has one velocity, at any time, past or future. Functions may throw Stopped. The
/// snapshots must outlive it. Not thread-safe.
class Convoy {
 public:
  /// `cells` are as at `time`, and repeat by themselves with `multiple`.
  Convoy(const Pattern& cells, Integer time, const Motion& multiple, ObjectRecogniser& recogniser,
         const Snapshots& snapshots);

  /// With the least period.
  [[nodiscard]] const Motion& motion() const { return motion_; }
  [[nodiscard]] Pattern at(const Integer& time) const;

  /// Empty if it cannot be taken apart. It then counts as one object, with an oversized code.
  [[nodiscard]] const std::vector<FarObject>& objects() const { return objects_; }
  [[nodiscard]] std::string oversized_code(const Integer& time) const;

  /// Moved from time 0 at its mean velocity, these boxes hold its cells at all times.
  [[nodiscard]] std::vector<Rect> sweeps() const;

 private:
  void take_apart(ObjectRecogniser& recogniser);

  const Snapshots* snapshots_;
  Pattern cells_;
  Integer time_;
  Motion motion_;
  std::vector<FarObject> objects_;
  mutable Pattern latest_ = cells_;  // The phase that was last asked for.
};

/// The first time from which the pattern is these convoys, which it is from `known` on. Empty if
/// they pass near each other for too many generations to check.
[[nodiscard]] std::optional<Integer> exact_lifespan(std::span<const Convoy> convoys,
                                                    const Integer& known,
                                                    const Snapshots& snapshots);

/// Commonest first. An oversized still life's code has its population at `time`.
[[nodiscard]] std::vector<CensusEntry> census_of(std::span<const Convoy> convoys,
                                                 const Integer& time,
                                                 const ObjectRecogniser& recogniser);

}  // namespace hashlife
