#pragma once

#include <chrono>
#include <cstddef>

#include "hashlife/universe.hpp"

namespace hashlife {

/// Decides, by measuring, whether a run is on the tree or on tiles. For a rule of many states, a
/// Field takes the part of tiles. Not thread-safe.
///
/// A run starts on the tree. Tiles get a trial at ever longer intervals, if that is cheap. Their
/// pace is known at once, but the tree's improves as its memo fills. So the tree is allowed to fall
/// behind by a *stake*: a share of the time that tiles would take to finish, which is the smaller
/// the more of what happens is novel. Tiles keep the run once that is spent, and give it back when
/// the stake has grown again.
class HandoverPolicy {
 public:
  using Seconds = std::chrono::duration<double>;

  /// Some generations, and the time that they took.
  struct Stint {
    double generations = 0;
    Seconds time{};
  };

  /// How tiles stand after a stint.
  struct Reading {
    double novelty = 0;
    std::size_t tiles = 0;
    double remaining = 0;        ///< Generations.
    bool is_outmatched = false;  ///< The tree is known to be as quick, whatever is novel.
  };

  enum class Verdict : unsigned char {
    on_trial,
    stay,
    leave,
  };

  /// If the run is one of many in its universe, what the tree memoises may serve the others too.
  explicit HandoverPolicy(Method method, bool is_one_of_many = false)
      : method_(method), is_one_of_many_(is_one_of_many) {}

  /// After a step on the tree, or with no generations, a part of one.
  void after_tree(const Stint& stint);
  /// The tree's time until tiles are due a trial; not positive if they are.
  [[nodiscard]] Seconds until_trial() const;
  /// Begins a trial, and returns the leaves that it can afford to put on tiles.
  [[nodiscard]] double begin_trial();

  /// After moving the pattern to tiles or from them.
  void after_moving(Seconds time) { elapsed_ += time; }
  /// After each stint on tiles, until it says to leave.
  [[nodiscard]] Verdict after_tiles(const Stint& stint, const Reading& reading);
  /// Tiles did not fit in memory.
  void give_up_tiles();

 private:
  [[nodiscard]] Seconds stake(const Reading& reading) const;
  [[nodiscard]] Verdict judge_trial(const Reading& reading);

  Method method_;
  bool is_one_of_many_;
  Seconds elapsed_{};
  double generations_ = 0;
  Seconds next_trial_{0.001};  // Of elapsed_.
  Seconds lost_{};             // By the tree, in turns that tiles ended.
  Seconds last_loss_{};
  double lent_tiles_ = 0;  // What the tree was last given back. It fades with each trial.

  Stint turn_;       // On the tree, since tiles last had the run.
  Stint last_step_;  // The last whole one of that turn.
  Seconds unfinished_{};

  bool on_trial_ = true;
  double tried_generations_ = 0;
  Seconds best_each_{};  // For a generation, in the trial.
  Stint lately_;         // On tiles. Both parts fade.
};

}  // namespace hashlife
