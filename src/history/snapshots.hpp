#pragma once

#include <exception>
#include <map>
#include <optional>

#include "hashlife/analysis.hpp"
#include "objects/object.hpp"

namespace hashlife {

/// Thrown inside the analysis when its Control says stop; analyse() catches it.
struct Stopped : std::exception {};

/// A pattern at any time, by HashLife from the nearest state that has been kept. Every function
/// that advances may throw Stopped. Not thread-safe.
class Snapshots {
 public:
  Snapshots(const Pattern& start, const Control& control);

  [[nodiscard]] const Pattern& start() const { return kept_.begin()->second; }
  [[nodiscard]] Pattern at(Time time) const;
  /// The same, starting from `nearby` if that is better than anything kept.
  [[nodiscard]] Pattern at(Time time, const std::pair<Time, Pattern>& nearby) const;
  [[nodiscard]] Pattern advance(const Pattern& pattern, const Integer& generations) const;
  void check_stop() const;
  [[nodiscard]] const Control& control() const { return control_; }

  /// Remembers a state. Old ones are thinned out.
  void keep(Time time, const Pattern& pattern);
  [[nodiscard]] Pattern pattern_of(const Cells& cells, Time time) const;

  /// The least time in (after, known] at which test(pattern, time) holds, given that it does at
  /// `known` and, once it holds, goes on holding. Quickest when that is soon after `after`.
  [[nodiscard]] Time first_time(Time after, Time known,
                                const std::function<bool(const Pattern&, Time)>& test) const;

  /// If `pattern` repeats after `multiple` generations, its motion over its least period.
  [[nodiscard]] std::optional<Motion> least_motion(const Pattern& pattern,
                                                   const Integer& multiple) const;

 private:
  Control control_;
  std::map<Time, Pattern> kept_;
};

/// The motion that takes `before` to `after`, `period` later, if they are alike. On a bounded grid
/// only a move along an endless side counts.
[[nodiscard]] std::optional<Motion> motion_between(const Pattern& before, const Pattern& after,
                                                   const Integer& period);

/// Whether a pattern is few enough cells, near enough to the origin, to be listed.
[[nodiscard]] bool is_listable(const Pattern& pattern);
/// The pattern must be listable.
[[nodiscard]] Cells cells_of(const Pattern& pattern);
[[nodiscard]] Rect rect_of(const Box& box);
[[nodiscard]] Motion motion_of(const Cycle& cycle);

}  // namespace hashlife
