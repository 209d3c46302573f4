#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "base/gang.hpp"

namespace hashlife {

/// Threads that sleep until they are sent to work together. One thread directs a crew.
class Crew {
 public:
  Crew() = default;
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// Starts work(1) to work(helpers), each on its own thread; fewer if the system refuses threads.
  /// `work` must not throw. Everything written before this call is visible to it.
  void start(unsigned helpers, std::function<void(unsigned)> work);

  /// Returns once no helper is in work(), whose writes are then visible. A helper that has not
  /// woken by now never enters it.
  void finish();

  /// The caller and `size` - 1 helpers. It is for use between finish() and start().
  [[nodiscard]] Gang as_gang(unsigned size);

 private:
  void serve(unsigned number);

  std::mutex mutex_;
  std::condition_variable wake_;
  std::function<void(unsigned)> work_;
  std::uint64_t shift_ = 0;
  bool open_ = false;
  bool dismissed_ = false;
  std::atomic<unsigned> working_ = 0;
  std::vector<std::thread> threads_;
};

/// Paces a busy wait: first it spins, then it yields the core, and at last it sleeps.
class Backoff {
 public:
  void wait();
  [[nodiscard]] bool sleeps_next() const { return rounds_ >= yielding_rounds; }

 private:
  static constexpr unsigned spinning_rounds = 200;
  static constexpr unsigned yielding_rounds = 4000;
  unsigned rounds_ = 0;
};

}  // namespace hashlife
