#pragma once

#include <optional>
#include <span>
#include <vector>

#include "settling/ship_lifting_stepper.hpp"

namespace hashlife {

/// Follows a pattern until it is proven to be a set of objects that never interact, keeping its
/// populations and its peak. Not thread-safe. The recogniser must outlive it.
///
/// It steps while the pattern is active. When the population looks periodic it tries to separate
/// the objects; if they will collide, but not soon, it *coasts* there by arithmetic and steps on.
class SettlingRun {
 public:
  /// A span of time that was stepped.
  struct Stretch {
    Time first;
    Time last;
  };

  struct Record {
    std::int64_t population = 0;
    Time time = 0;
    bool exact = true;
  };

  /// No coast goes beyond `limit`.
  SettlingRun(ObjectRecogniser& recogniser, Time limit);

  /// Begins a new pattern, at time 0.
  void start(const Cells& cells);
  /// Goes on from a later state, at a multiple of the round length. What lay between is unknown.
  void resume(const Cells& cells, Time time);

  /// Steps a round, and coasts if it can.
  void step();
  /// Tries at once to settle or coast, looking for periods up to effort.max_period.
  void examine(const Effort& effort, bool by_envelope);
  /// Ends with states that were found by other means, one for each further generation.
  void finish_with(std::span<const Cells> states);

  [[nodiscard]] bool settled() const { return settled_; }
  /// Once settled: the pattern from time() on.
  [[nodiscard]] const std::vector<Object>& objects() const { return objects_; }
  /// The next collision, if the pattern separated and it is beyond the limit.
  [[nodiscard]] std::optional<Time> late_collision() const { return late_collision_; }

  [[nodiscard]] Time time() const { return history_start_ + std::ssize(history_) - 1; }
  [[nodiscard]] Cells cells() const { return stepper_.cells(); }
  [[nodiscard]] const Tiles& tiles() const { return stepper_.tiles(); }
  [[nodiscard]] const std::vector<Stretch>& stretches() const { return stretches_; }
  /// Over all time, once settled.
  [[nodiscard]] const Record& peak() const { return peak_; }

  /// The population at each generation from history_start() to time().
  [[nodiscard]] std::span<const std::int32_t> history() const { return history_; }
  [[nodiscard]] Time history_start() const { return history_start_; }

  /// Once settled: from this time on, the populations that are known are those of the objects. The
  /// lifespan is no less, unless this is history_start().
  [[nodiscard]] Time population_settles() const;

 private:
  void record(std::int64_t population);
  [[nodiscard]] bool looks_periodic() const;
  void conclude(Separation separation);
  void coast(std::span<const Object> objects, Time to);
  void include_in_peak(const PopulationCycle& cycle, Time end);

  ObjectRecogniser& recogniser_;
  Time limit_;
  ShipLiftingStepper stepper_;
  std::vector<std::int32_t> history_;
  Time history_start_ = 0;
  std::vector<Stretch> stretches_;
  Record peak_;
  Time next_attempt_ = 0;
  bool settled_ = false;
  std::vector<Object> objects_;
  std::optional<Time> late_collision_;
};

}  // namespace hashlife
