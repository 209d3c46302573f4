#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "engine/jumping/step_split.hpp"
#include "engine/jumping/worker.hpp"

namespace hashlife {

/// The HashLife recursion, for one thread.
///
/// A node's result comes from the results of nine overlapping squares of the level below, and then
/// of four squares made from those. A *batch* of nodes goes through each of these stages together.
/// Nodes of one level never depend on each other, so their cache misses overlap.
///
/// It leaves two things to others. `Nodes` says how squares are stored, and which need no
/// recursion: see Branches and Layers. A Worker decides which thread computes a missing result.
///
/// Whatever returns a bool is false if the attempt halts first.
template <class Nodes>
class Recursion {
 public:
  using Node = typename Nodes::Node;

  Recursion(Nodes& nodes, const StepSplit& split, Worker& worker);
  Recursion(const Recursion&) = delete;
  Recursion& operator=(const Recursion&) = delete;
  ~Recursion();

  /// Before each attempt on a tree of this level.
  void begin(Level top);

  /// Sets `out` to the results of at most max_parts squares.
  [[nodiscard]] bool results_of(Level level, Pace pace, std::span<const Node> squares, Node* out);

  /// Writes the results of one batch of jobs.
  [[nodiscard]] bool run(Level level, Pace pace, std::span<const Job> jobs);

  /// After a halt: adds the nodes that were in use, which the next attempt will want.
  void list_pinned(std::vector<NodeId>& pinned) const;

 private:
  using Four = typename Nodes::Four;
  struct Frame;

  [[nodiscard]] bool resolve(Level level, Pace pace, Frame& frame, std::size_t count);
  [[nodiscard]] bool find_centres(Level level, Frame& frame, std::size_t count);
  [[nodiscard]] bool find_nine_squares(std::span<const Node> squares, Frame& frame);
  [[nodiscard]] bool run_halves(Level level, Pace pace, Frame& frame, std::span<const Node> squares,
                                Node* out);
  Frame& frame_at(Level level, std::size_t count);
  void pin(const std::vector<Node>& nodes, std::size_t count);

  Nodes& nodes_;
  const StepSplit& split_;
  Worker& worker_;
  // Levels only fall along the call stack, so one frame for each is enough.
  std::vector<std::unique_ptr<Frame>> frames_;
  // Keys on their way to a table. No recursion happens while these are in use.
  std::array<Four, max_parts> quads_{};
  std::vector<Node> pinned_;
  std::vector<NodeId*> pinned_places_;  // Another thread may yet finish these.
};

}  // namespace hashlife
