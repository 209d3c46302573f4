#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace hashlife {

/// A calling thread and its helpers, which start when first wanted and sleep between jobs. If the
/// system refuses threads, there are fewer. One thread at a time directs a pool.
///
/// A pool that is idle at a fork() works in the child too, with new helpers.
class ThreadPool {
 public:
  /// `size` counts the caller, so a pool of one has no threads of its own.
  explicit ThreadPool(unsigned size = 1);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] unsigned size() const { return size_; }

  /// Starts work(1) to work(size() - 1), each on its own thread. `work` must not throw. Everything
  /// written before this call is visible to it.
  void start(std::function<void(unsigned)> work) noexcept;

  /// Returns once no helper is in work(), whose writes are then visible. A helper that has not
  /// woken by now never enters it.
  void finish();

  /// Calls collect(task, work(task)) for each task that take() gives, until it gives std::nullopt.
  /// Only `work` runs on several threads at once. The first exception ends the loop, and is thrown
  /// once the work in hand is over. Not for use between start() and finish().
  template <class Take, class Work, class Collect>
  void run_tasks(const Take& take, const Work& work, const Collect& collect) {
    std::mutex turn;
    std::exception_ptr failure;
    const auto serve_tasks = [&](unsigned /*number*/) {
      std::unique_lock lock(turn);
      try {
        for (auto task = failure ? std::nullopt : take(); task; task = take()) {
          lock.unlock();
          auto result = work(*task);
          lock.lock();
          if (failure) return;
          collect(*task, std::move(result));
        }
      } catch (...) {
        if (!lock.owns_lock()) lock.lock();
        if (!failure) failure = std::current_exception();
      }
    };
    start(serve_tasks);
    serve_tasks(0);
    finish();
    if (failure) std::rethrow_exception(failure);
  }

 private:
  struct Crew;
  /// After a fork, lets go of the parent's helpers.
  void forget_foreign_crew() noexcept;

  unsigned size_;
  std::unique_ptr<Crew> crew_;  // Null until it is wanted.
};

}  // namespace hashlife
