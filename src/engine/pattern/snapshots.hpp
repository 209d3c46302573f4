#pragma once

#include <map>
#include <optional>

#include "base/limits.hpp"
#include "engine/geometry/motion.hpp"
#include "engine/geometry/rect.hpp"
#include "hashlife/analysis.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// A pattern at any time, by HashLife from the nearest state that has been kept. Every function
/// that advances may throw Stopped. Not thread-safe.
class Snapshots {
 public:
  explicit Snapshots(const Pattern& start);

  [[nodiscard]] const Pattern& start() const { return kept_.begin()->second; }
  [[nodiscard]] Pattern at(const Integer& time) const;
  /// The same, starting from `nearby` if that is better than anything kept.
  [[nodiscard]] Pattern at(const Integer& time, const Pattern& nearby) const;
  /// The time of a pattern that was advanced from the start.
  [[nodiscard]] Integer time_of(const Pattern& pattern) const;

  /// 2 under a strobing rule, whose every period is even; otherwise 1.
  [[nodiscard]] Time beat() const { return beat_; }

  /// Remembers a true state, at its own time. Old ones are thinned out.
  void keep(const Pattern& pattern);
  /// The cells, counted from `origin`, as a pattern of that time.
  [[nodiscard]] Pattern pattern_of(const Cells& cells, const Integer& time,
                                   const Point& origin = {}) const;

  /// The least time in (after, known] at which test(pattern, time) holds, given that it does at
  /// `known` and, once it holds, goes on holding. Quickest when that is soon after `after`.
  [[nodiscard]] Integer first_time(
      Integer after, Integer known,
      const std::function<bool(const Pattern&, const Integer&)>& test) const;

 private:
  Time beat_;
  std::map<Integer, Pattern> kept_;
};

/// As Pattern::advance(), but it looks for no period, and throws Stopped in place of falling short.
[[nodiscard]] Pattern advanced(const Pattern& pattern, const Integer& generations);

}  // namespace hashlife
