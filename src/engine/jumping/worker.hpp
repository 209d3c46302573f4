#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <span>
#include <vector>

#include "engine/jumping/job_exchange.hpp"

namespace hashlife {

/// What computes the jobs that a Worker has reserved.
class JobRunner {
 public:
  JobRunner() = default;
  JobRunner(const JobRunner&) = delete;
  JobRunner& operator=(const JobRunner&) = delete;
  virtual ~JobRunner() = default;

  /// Writes the results of at most max_batch jobs, or narrow_batch if they are layered. False if
  /// the attempt halts first.
  [[nodiscard]] virtual bool run(Rank rank, Pace pace, std::span<const Job> jobs) = 0;
};

/// One thread's part in deciding who computes which result.
///
/// A result is reserved before it is computed, so that no work is done twice, and any part of a
/// list of reservations can go to another thread. Waiting for a reservation cannot deadlock:
/// results depend only on lower ranks, and a waiting worker takes on only ranks below those it has
/// in hand.
///
/// When a table fills, or the caller says stop, every worker unwinds and gives up its reservations.
/// Finished results stay memoised, so a new attempt soon gets back to the same place. That is what
/// lets the store move nodes in the middle of a step.
class Worker {
 public:
  Worker(JobExchange& exchange, unsigned number) : exchange_(exchange), number_(number) {}

  /// Readies the worker for an attempt on ranks up to `top`, while no worker runs. It calls
  /// `supervise` now and then, unless that is null. The arguments must outlive the attempt.
  void begin(JobRunner& runner, Rank top, const std::function<void()>* supervise);

  /// Whether other workers run too, which makes a reservation dearer.
  void set_shared(bool shared) { shared_ = shared; }

  /// Whether batches may be wide, which pays once the tables have outgrown the cache.
  void set_wide(bool wide) { wide_ = wide; }

  /// Sees to it that the result of job(i) is known for each i in `missing`: computes what it can
  /// reserve, and waits for the rest. False if the attempt halts first.
  template <class MakeJob>
  [[nodiscard]] bool complete(Rank rank, Pace pace, std::span<const std::uint32_t> missing,
                              const MakeJob& job) {
    Reservations& reservations = reservations_at(rank, missing.size());
    std::size_t end = 0;
    for (const std::uint32_t i : missing) {
      reservations.jobs[end] = job(i);
      end += reserve(*reservations.jobs[end].result) ? 1U : 0U;
    }
    reservations.end = end;
    if (!run_reservations(rank, pace, reservations)) return false;
    return !shared_ || std::ranges::all_of(missing, [&](std::uint32_t i) {
      return is_known(read_result(*job(i).result)) || await(rank, job(i).result);
    });
  }

  /// Works for the others until the attempt halts.
  void assist();

  /// The results computed in this attempt. Any thread may ask.
  [[nodiscard]] std::uint64_t jobs_done() const {
    return jobs_done_.load(std::memory_order_relaxed);
  }

  /// After an exception, which skips the orderly unwinding.
  void drop_jobs() { reservations_.clear(); }

 private:
  /// One rank's reservations. Those in [next, end) have not been started, and may be given away.
  struct Reservations {
    std::vector<Job> jobs;
    std::size_t next = 0;
    std::size_t end = 0;
    Pace pace = Pace::full;
  };

  /// With room for `count` jobs.
  [[nodiscard]] Reservations& reservations_at(Rank rank, std::size_t count) {
    Reservations& reservations = reservations_[static_cast<std::size_t>(rank)];
    if (reservations.jobs.size() < count) reservations.jobs.resize(count);
    return reservations;
  }

  [[nodiscard]] bool reserve(NodeId& result) const {
    // Relaxed: a reservation carries no data.
    const std::atomic_ref state(result);
    NodeId expected = NodeId::unknown;
    if (state.load(std::memory_order_relaxed) != expected) return false;
    if (shared_) {
      return state.compare_exchange_strong(expected, NodeId::reserved, std::memory_order_relaxed);
    }
    state.store(NodeId::reserved, std::memory_order_relaxed);
    return true;
  }

  /// Each level holds lists in proportion to its batch, and layers keep theirs on the stack.
  [[nodiscard]] std::size_t batch_at(Rank rank) const {
    constexpr Level highest_wide = 64;
    return wide_ && !is_layered(rank) && level_of(rank) <= highest_wide ? max_batch : narrow_batch;
  }

  [[nodiscard]] bool run_reservations(Rank rank, Pace pace, Reservations& reservations);
  [[nodiscard]] bool await(Rank rank, NodeId* result);
  void share(Rank rank);
  void tick();

  JobExchange& exchange_;
  unsigned number_;
  JobRunner* runner_ = nullptr;
  const std::function<void()>* supervise_ = nullptr;
  bool shared_ = false;
  bool wide_ = false;
  unsigned ticks_ = 0;
  std::atomic<std::uint64_t> jobs_done_ = 0;  // Relaxed: a statistic, with one writer.
  Rank top_ = 0;
  std::vector<Reservations> reservations_;  // By rank, which only falls along the call stack.
};

}  // namespace hashlife
