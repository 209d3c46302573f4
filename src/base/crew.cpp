#include "base/crew.hpp"

#include <chrono>
#include <exception>

namespace hashlife {

Crew::~Crew() {
  {
    const std::scoped_lock lock(mutex_);
    dismissed_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Crew::start(unsigned helpers, std::function<void(unsigned)> work) {
  {
    const std::scoped_lock lock(mutex_);
    work_ = std::move(work);
    open_ = true;
    ++shift_;
  }
  wake_.notify_all();
  try {
    while (threads_.size() < helpers) {
      threads_.emplace_back(&Crew::serve, this, static_cast<unsigned>(threads_.size()) + 1);
    }
  } catch (const std::exception&) {
    return;  // The work gets done by whoever there is.
  }
}

void Crew::finish() {
  {
    const std::scoped_lock lock(mutex_);
    open_ = false;
  }
  // Acquire pairs with the release in serve().
  for (Backoff backoff; working_.load(std::memory_order_acquire) != 0;) backoff.wait();
}

Gang Crew::as_gang(unsigned size) {
  return {size, [this, size](const std::function<void()>& work) {
            start(size - 1, [&work](unsigned /*number*/) { work(); });
            work();
            finish();
          }};
}

void Crew::serve(unsigned number) {
  for (std::uint64_t served = 0;;) {
    {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return dismissed_ || (open_ && shift_ != served); });
      if (dismissed_) return;
      served = shift_;
      ++working_;
    }
    work_(number);
    working_.fetch_sub(1, std::memory_order_release);
  }
}

void Backoff::wait() {
  if (sleeps_next()) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
    rounds_ = yielding_rounds - 50;
  } else if (++rounds_ > spinning_rounds) {
    std::this_thread::yield();
  } else {
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
  }
}

}  // namespace hashlife
