#pragma once

#include <atomic>
#include <exception>
#include <functional>

namespace hashlife {

/// Somebody else's threads, lent for a loop. The default is the calling thread alone.
struct Gang {
  unsigned size = 1;
  /// Calls `work`, which does not throw, on this thread and any others, and waits for them all.
  std::function<void(const std::function<void()>& work)> run = nullptr;

  /// Calls visit(0) to visit(count - 1), perhaps concurrently. Throws the first exception.
  void for_each(unsigned count, const std::function<void(unsigned)>& visit) const {
    std::atomic<unsigned> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto work = [&] {
      try {
        for (unsigned i = next++; i < count; i = next++) visit(i);
      } catch (...) {
        if (!failed.exchange(true)) failure = std::current_exception();
      }
    };
    if (count > 1 && size > 1) {
      run(work);
    } else {
      work();
    }
    if (failure) std::rethrow_exception(failure);
  }
};

}  // namespace hashlife
