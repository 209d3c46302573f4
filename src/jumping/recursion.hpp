#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "jumping/base_case.hpp"
#include "jumping/step_split.hpp"
#include "jumping/worker.hpp"

namespace hashlife {

/// The HashLife recursion, for one thread.
///
/// A node's result comes from the results of nine overlapping squares of the level below, and then
/// of four squares made from those. A *batch* of nodes goes through each of these stages together.
/// Nodes of one level never depend on each other, so their cache misses overlap.
///
/// It leaves three things to others: how nodes are stored to `Nodes` (see Branches), the cells to a
/// BaseCase, and which thread computes a missing result to a Worker.
template <class Nodes>
class Recursion final : public JobRunner {
 public:
  Recursion(Nodes& nodes, const StepSplit& split, Worker& worker);
  Recursion(const Recursion&) = delete;
  Recursion& operator=(const Recursion&) = delete;
  ~Recursion() override;

  /// Before each attempt on a tree of this level. The base case must outlive the attempt.
  void begin(BaseCase& base_case, Level top);

  /// The result of the split's step for `root`; NodeId::unknown if the attempt halts first.
  [[nodiscard]] NodeId result_of(Tree root);

  [[nodiscard]] bool run(Level level, Pace pace, std::span<const Job> jobs) override;

 private:
  struct Frame;

  [[nodiscard]] bool resolve(Level level, Pace pace, Frame& frame, std::size_t count);
  [[nodiscard]] bool find_centres(Level level, Frame& frame, std::size_t count);
  [[nodiscard]] bool find_nine_squares(std::span<const Job> jobs, Frame& frame);
  [[nodiscard]] bool run_halves(Level level, Pace pace, std::span<const Job> jobs, NodeId* out);
  Frame& frame_at(Level level, std::size_t count);

  Nodes& nodes_;
  const StepSplit& split_;
  Worker& worker_;
  BaseCase* base_case_ = nullptr;
  // Levels only fall along the call stack, so one frame for each is enough.
  std::vector<std::unique_ptr<Frame>> frames_;
  // Keys on their way to a table. No recursion happens while these are in use.
  std::array<Quad, max_parts> quads_{};
};

}  // namespace hashlife
