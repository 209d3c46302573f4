#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/jumping/step_split.hpp"
#include "engine/quadtree/node.hpp"

namespace hashlife {

/// A square that this thread has reserved, and where its result goes.
struct Job {
  Layered square;  ///< A plain branch is its first layer.
  NodeId* result;
};

/// Orders jobs so that each depends only on lower ones: by level, with a level's layered squares
/// above its plain ones. Always positive.
using Rank = int;

[[nodiscard]] constexpr Rank rank_of(Level level, bool layered) {
  return 2 * level + (layered ? 1 : 0);
}
[[nodiscard]] constexpr Level level_of(Rank rank) { return rank / 2; }
[[nodiscard]] constexpr bool is_layered(Rank rank) { return rank % 2 != 0; }

/// Enough look-ups to keep the memory system busy, in few enough lines to stay in the cache.
inline constexpr std::size_t max_batch = 128;
/// The squares of the level below that one batch needs at a time.
inline constexpr std::size_t max_parts = 9 * max_batch;
/// For where lists of max_batch would cost too much: see Worker::batch_at().
inline constexpr std::size_t narrow_batch = 32;

// Release and acquire, so that whoever reads a result can also read the node that it names.
[[nodiscard]] inline NodeId read_result(NodeId& result) {
  return std::atomic_ref(result).load(std::memory_order_acquire);
}
inline void write_result(NodeId& result, NodeId value) {
  std::atomic_ref(result).store(value, std::memory_order_release);
}

/// How busy workers hand jobs to idle ones, and how all learn that they must stop. Thread-safe.
///
/// An idle worker asks, and a busy one gives, so a worker's own lists need no locks and sharing
/// costs nothing while everybody is busy.
class JobExchange {
 public:
  struct Handover {
    Rank rank = 0;
    Pace pace = Pace::full;
    std::vector<Job> jobs;
  };

  explicit JobExchange(unsigned size) : seats_(size) {}

  // Relaxed: workers only unwind on seeing this, and the pool orders everything after that.
  [[nodiscard]] bool halted() const { return halted_.load(std::memory_order_relaxed); }
  void set_halted(bool halted) { halted_.store(halted, std::memory_order_relaxed); }

  /// Asks for jobs of at most this rank.
  void ask(unsigned member, Rank ceiling) {
    askers_.fetch_add(1, std::memory_order_relaxed);
    // Release: the last handover has been read, so it may be overwritten.
    seats_[member].state.store(ceiling, std::memory_order_release);
  }

  /// Takes back a request. False if it is too late: a handover is coming, and must be taken.
  [[nodiscard]] bool withdraw(unsigned member, Rank ceiling) {
    return close_request(seats_[member], ceiling, busy);
  }

  /// The handover, once it has arrived. It is the member's until its next request.
  [[nodiscard]] Handover* received(unsigned member) {
    Seat& seat = seats_[member];
    // Acquire pairs with the release in give().
    return seat.state.load(std::memory_order_acquire) == delivered ? &seat.handover : nullptr;
  }

  /// A hint that is cheap enough to ask before every batch.
  [[nodiscard]] bool anyone_asks() const { return askers_.load(std::memory_order_relaxed) != 0; }

  /// Passes at most max_parts reservations to a member that asks for their rank, if there is one.
  [[nodiscard]] bool give(Rank rank, Pace pace, std::span<const Job> jobs) {
    for (Seat& seat : seats_) {
      // Relaxed: only a guess, which close_request() confirms.
      const Rank ceiling = seat.state.load(std::memory_order_relaxed);
      if (ceiling < rank || !close_request(seat, ceiling, filling)) continue;
      seat.handover.rank = rank;
      seat.handover.pace = pace;
      seat.handover.jobs.assign(jobs.begin(), jobs.end());
      // Release publishes the handover, and the nodes that its jobs name.
      seat.state.store(delivered, std::memory_order_release);
      return true;
    }
    return false;
  }

 private:
  // A seat's state is one of these, or else the ceiling of an open request.
  static constexpr Rank busy = 0;
  static constexpr Rank filling = -1;
  static constexpr Rank delivered = -2;

  struct alignas(64) Seat {
    Seat() { handover.jobs.reserve(max_parts); }  // So that give() cannot fail half way.

    std::atomic<Rank> state = busy;
    Handover handover;
  };

  bool close_request(Seat& seat, Rank ceiling, Rank state) {
    // Acquire pairs with the release in ask().
    if (!seat.state.compare_exchange_strong(ceiling, state, std::memory_order_acquire)) {
      return false;
    }
    askers_.fetch_sub(1, std::memory_order_relaxed);
    return true;
  }

  std::vector<Seat> seats_;
  std::atomic<bool> halted_ = false;
  alignas(64) std::atomic<int> askers_ = 0;  // Relaxed: a hint, since the seats decide.
};

}  // namespace hashlife
