#pragma once

#include <map>
#include <vector>

#include "analysis/growth/figure_search.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// A pattern at the stage of its proven Figure, from which its growth is read off. Functions may
/// throw Stopped. The figure and the snapshots must outlive it. Not thread-safe.
class LateState {
 public:
  LateState(const Figure& figure, const Snapshots& snapshots);

  [[nodiscard]] const Figure& figure() const { return figure_; }
  [[nodiscard]] const Snapshots& snapshots() const { return snapshots_; }
  [[nodiscard]] const Pattern& pattern() const { return pattern_; }
  /// At every phase, a head is within this of its corner, and a ribbon within this of its line.
  [[nodiscard]] const Integer& reach() const { return reach_; }

  /// Of all that is near a corner, ribbons and faces included, over its least period.
  [[nodiscard]] const Motion& motion(std::size_t corner) const { return motions_[corner]; }
  /// The least motion of the cells in an area that moves with `multiple`, and repeats with it.
  [[nodiscard]] Motion least_motion_in(const Rect& area, const Motion& multiple) const;

  /// The corners that ribbons join to this one.
  [[nodiscard]] std::vector<std::size_t> neighbours(std::size_t corner) const;

  /// An area near a corner, as it would be at any time had it always run as it does now.
  [[nodiscard]] Pattern seen_from(std::size_t corner, const Integer& time, const Rect& area) const;

  /// The population of one repeat of a ribbon or face, summed over the figure's period.
  [[nodiscard]] const Integer& repeat_population(const std::vector<std::size_t>& corners) const;

  [[nodiscard]] PopulationLaw law() const;
  /// The population tends to this times the time, or its square if the figure has faces.
  [[nodiscard]] double coefficient() const;

 private:
  const Figure& figure_;
  const Snapshots& snapshots_;
  Pattern pattern_;
  Integer reach_;
  std::vector<Motion> motions_;
  mutable std::map<std::vector<std::size_t>, Integer> repeat_populations_;
};

}  // namespace hashlife
