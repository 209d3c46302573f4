#pragma once

#include <atomic>
#include <functional>
#include <span>
#include <vector>

#include "jumping/job_exchange.hpp"

namespace hashlife {

/// What computes the jobs that a Worker has claimed.
class JobRunner {
 public:
  JobRunner() = default;
  JobRunner(const JobRunner&) = delete;
  JobRunner& operator=(const JobRunner&) = delete;
  virtual ~JobRunner() = default;

  /// Writes the results of at most max_batch jobs. False if the attempt halts first.
  [[nodiscard]] virtual bool run(Level level, Pace pace, std::span<const Job> jobs) = 0;
};

/// One thread's part in deciding who computes which result.
///
/// A result is claimed before it is computed, so that no work is done twice, and any part of a list
/// of claims can go to another thread. Waiting for a claim cannot deadlock: results depend only on
/// lower levels, and a waiting worker takes on only levels below those it has in hand.
///
/// When a table fills, or the caller says stop, every worker unwinds, gives up its claims and lists
/// the nodes that it was using. Finished results stay memoised, so a new attempt soon gets back to
/// the same place. That is what lets the store move nodes in the middle of a step.
class Worker {
 public:
  Worker(JobExchange& exchange, unsigned number) : exchange_(exchange), number_(number) {}

  /// Readies the worker for an attempt on levels up to `top`, while no worker runs. It calls `poll`
  /// now and then, unless that is null. The arguments must outlive the attempt.
  void begin(JobRunner& runner, Level top, const std::function<void()>* poll);

  /// Whether other workers run too, which makes a claim dearer.
  void set_shared(bool shared) { shared_ = shared; }

  /// Sees to it that *places[i], the result of nodes[i], is known for each i in `missing`: computes
  /// what it can claim, and waits for the rest. False if the attempt halts first.
  [[nodiscard]] bool complete(Level level, Pace pace, std::span<const NodeId> nodes,
                              NodeId* const* places, std::span<const std::uint32_t> missing);

  /// Works for the others until the attempt halts.
  void assist();

  /// While unwinding: the next attempt will want these.
  void pin(std::span<const NodeId> nodes);

  /// Once all workers have stopped: adds the nodes that the next attempt will want.
  void list_pinned(std::vector<NodeId>& pinned) const;

  /// The results computed in this attempt. Any thread may ask.
  [[nodiscard]] std::uint64_t jobs_done() const {
    return jobs_done_.load(std::memory_order_relaxed);
  }

  /// After an exception, which skips the orderly unwinding.
  void drop_jobs() { claims_.clear(); }

 private:
  /// One level's claims. Those in [next, end) have not been started, and may be given away.
  struct Claims {
    std::vector<Job> jobs;
    std::size_t next = 0;
    std::size_t end = 0;
    Pace pace = Pace::full;
  };

  [[nodiscard]] Claims& claims_at(Level level, std::size_t count);
  [[nodiscard]] bool claim(NodeId& result) const;
  [[nodiscard]] bool run_claims(Level level, Pace pace, Claims& claims);
  [[nodiscard]] bool await(Level level, NodeId* result);
  void share(Level level);
  void tick();

  JobExchange& exchange_;
  unsigned number_;
  JobRunner* runner_ = nullptr;
  const std::function<void()>* poll_ = nullptr;
  bool shared_ = false;
  unsigned ticks_ = 0;
  std::atomic<std::uint64_t> jobs_done_ = 0;  // Relaxed: a statistic, with one writer.
  Level top_ = 0;
  std::vector<Claims> claims_;  // By level, which only falls along the call stack.
  std::vector<Job> pinned_;
};

}  // namespace hashlife
