#pragma once

#include <memory>

#include "analysis/objects/object.hpp"
#include "hashlife/analysis.hpp"

namespace hashlife {

/// An Object whose place and time may be of any size. Arithmetic on it is slower.
struct FarObject {
  /// An object that was found with its coordinates counted from `place`, and its times from `time`.
  FarObject(const Object& local, const Point& place, const Integer& time);

  struct Pose {
    std::size_t phase;
    Point offset;
  };
  [[nodiscard]] Pose pose(const Integer& time) const;
  [[nodiscard]] Rect box(const Integer& time) const;
  [[nodiscard]] Point first_cell(const Integer& time) const;
  /// Whether its cells are all alive in a pattern of that time.
  [[nodiscard]] bool is_in(const Pattern& pattern, const Integer& time) const;

  /// The same object, later and further along by `count` times this motion.
  [[nodiscard]] FarObject repeated(const Motion& motion, const Integer& count) const;

  /// For a ship: as Stream::lane.
  [[nodiscard]] Integer lane() const;

  std::shared_ptr<const Species> species;
  Point origin;
  Integer epoch;
};

/// The lane of a point, for a ship with this motion.
[[nodiscard]] Integer lane_of(const Point& point, const Motion& motion);

}  // namespace hashlife
