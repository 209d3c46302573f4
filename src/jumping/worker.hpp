#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "jumping/job_exchange.hpp"
#include "jumping/step_split.hpp"
#include "kernels/block_memo.hpp"
#include "kernels/kernel.hpp"
#include "quadtree/store.hpp"

namespace hashlife {

/// One thread's share of the HashLife recursion.
///
/// A branch's result comes from the results of nine overlapping squares of the level below, and
/// then of four squares made from those. A worker takes a *batch* of branches through each of these
/// stages together. Branches of one level never depend on each other, so their cache misses
/// overlap, and any part of a list of them can go to another thread.
///
/// A branch is claimed before it is computed, so that no work is done twice. Waiting for a claim
/// cannot deadlock: results depend only on lower levels, and a waiting worker takes on only levels
/// below those it has in hand.
///
/// When a table fills, or the caller says stop, every worker unwinds, gives up its claims and lists
/// the nodes that it was using. Finished results stay memoised, so a new attempt soon gets back to
/// the same place. That is what lets the store move nodes in the middle of a step.
class alignas(64) Worker {
 public:
  Worker(Store& store, const StepSplit& split, JobExchange& exchange, unsigned number);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// Readies the worker for an attempt on a tree of this level, while no worker runs.
  void begin(const Kernel& kernel, Level top);

  /// Computes the partial result of `root` on this thread, calling `poll` now and then. Returns
  /// NodeId::unknown if the exchange halts first.
  [[nodiscard]] NodeId lead(Tree root, const std::function<void()>& poll);

  /// From now on in this attempt, other workers run too.
  void expect_company() { shared_ = true; }

  /// Works for the others until the exchange halts.
  void assist();

  /// The results computed in this attempt. Any thread may ask.
  [[nodiscard]] std::uint64_t jobs_done() const {
    return jobs_done_.load(std::memory_order_relaxed);
  }

  /// Once all workers have stopped: adds the nodes that the next attempt will want.
  void list_pinned(std::vector<NodeId>& pinned) const;

  /// Once all workers have stopped: whether this one halted the exchange for want of memory.
  [[nodiscard]] bool allocation_failed() const { return allocation_failed_; }
  void drop_jobs();

  /// For a change of kernel.
  void forget_rule() { block_memo_.reset(); }

 private:
  struct Frame;

  [[nodiscard]] bool resolve(Level level, Pace pace, Frame& frame, std::size_t count);
  [[nodiscard]] bool find_centres(Level level, Frame& frame, std::size_t count);
  [[nodiscard]] bool locate_results(Level level, Pace pace, Frame& frame, std::size_t count);
  [[nodiscard]] bool claim(NodeId& result) const;
  [[nodiscard]] bool run_jobs(Level level, Pace pace);
  [[nodiscard]] bool run_batch(Level level, Pace pace, std::span<const Job> jobs);
  [[nodiscard]] bool run_kernel(Pace pace, std::span<const Job> jobs);
  [[nodiscard]] bool intern_branches(std::size_t count, NodeId* out);
  [[nodiscard]] bool intern_leaves(std::size_t count, NodeId* out);
  [[nodiscard]] bool await(Level level, NodeId* result);
  void share(Level level);
  void pin(const Frame& frame, std::size_t count);
  void tick();
  bool halt();
  Frame& frame_at(Level level);

  Store& store_;
  const StepSplit& split_;
  JobExchange& exchange_;
  unsigned number_;
  const Kernel* kernel_ = nullptr;
  const std::function<void()>* poll_ = nullptr;
  std::optional<BlockMemo> block_memo_;
  bool shared_ = false;
  bool allocation_failed_ = false;
  unsigned ticks_ = 0;
  std::atomic<std::uint64_t> jobs_done_ = 0;  // Relaxed: a statistic, with one writer.
  Level top_ = 0;
  std::uint32_t reuse_horizon_ = 0;

  std::uint64_t collections_seen_ = 0;
  Allotment leaf_allotment_;
  Allotment branch_allotment_;
  Allotment partial_allotment_;

  // Levels only fall along the call stack, so one frame for each is enough.
  std::vector<std::unique_ptr<Frame>> frames_;
  // Keys on their way to a table. No recursion happens while these are in use.
  std::vector<Quad> quads_;
  std::vector<Leaf> leaves_;
  std::vector<PartialStep> partials_;
  std::vector<Job> pinned_;
};

}  // namespace hashlife
