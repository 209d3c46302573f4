#include "base/thread_pool.hpp"

#include "base/backoff.hpp"

namespace hashlife {

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(mutex_);
    dismissed_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::start(std::function<void(unsigned)> work) {
  {
    const std::scoped_lock lock(mutex_);
    work_ = std::move(work);
    open_ = true;
    ++starts_;
  }
  wake_.notify_all();
  try {
    while (threads_.size() + 1 < size_) {
      threads_.emplace_back(&ThreadPool::serve, this, static_cast<unsigned>(threads_.size()) + 1);
    }
  } catch (const std::exception&) {
    return;  // The work gets done by whoever there is.
  }
}

void ThreadPool::finish() {
  {
    const std::scoped_lock lock(mutex_);
    open_ = false;
  }
  // Acquire pairs with the release in serve().
  Backoff backoff;
  while (const unsigned working = working_.load(std::memory_order_acquire)) {
    // A jump's helpers end within microseconds, but a task can take minutes.
    backoff.sleeps_next() ? working_.wait(working, std::memory_order_relaxed) : backoff.wait();
  }
}

void ThreadPool::serve(unsigned number) {
  for (std::uint64_t served = 0;;) {
    {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return dismissed_ || (open_ && starts_ != served); });
      if (dismissed_) return;
      served = starts_;
      ++working_;
    }
    work_(number);
    working_.fetch_sub(1, std::memory_order_release);
    working_.notify_one();
  }
}

}  // namespace hashlife
