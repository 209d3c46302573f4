#include "engine/jumping/worker.hpp"

#include <algorithm>
#include <cassert>

#include "base/backoff.hpp"
#include "base/deep_stack.hpp"

namespace hashlife {

void Worker::begin(JobRunner& runner, Rank top, const std::function<void()>* supervise) {
  runner_ = &runner;
  top_ = top;
  supervise_ = supervise;
  reservations_.resize(std::max(reservations_.size(), static_cast<std::size_t>(top) + 1));
  ticks_ = 0;
  jobs_done_.store(0, std::memory_order_relaxed);
}

void Worker::tick() {
  // Reading the clock costs about as much as a small batch.
  constexpr unsigned ticks_between_looks = 64;
  if (++ticks_ % ticks_between_looks == 0 && supervise_ != nullptr) (*supervise_)();
}

/// Computes a rank's reservations, apart from any that it gives away.
bool Worker::run_reservations(Rank rank, Pace pace, Reservations& reservations) {
  assert(rank <= top_ && reservations.end <= reservations.jobs.size());
  reservations.pace = pace;
  for (reservations.next = 0; reservations.next < reservations.end;) {
    tick();
    if (exchange_.anyone_asks()) share(rank);
    const std::size_t first = reservations.next;
    reservations.next = std::min(reservations.end, first + batch_at(rank));
    const std::span<const Job> batch(&reservations.jobs[first], reservations.next - first);
    if (!exchange_.halted() && runner_->run(rank, pace, batch)) {
      jobs_done_.store(jobs_done() + batch.size(), std::memory_order_relaxed);
      continue;
    }
    exchange_.set_halted(true);
    for (std::size_t i = first; i < reservations.end; ++i) {
      write_result(*reservations.jobs[i].result, NodeId::unknown);
    }
    reservations.next = reservations.end = 0;
    return false;
  }
  return true;
}

void Worker::assist() {
  NodeId never = NodeId::unknown;
  std::ignore = await(top_, &never);
}

/// Waits for another worker to finish a result of this rank, and helps meanwhile.
bool Worker::await(Rank rank, NodeId* result) {
  const auto known = [&] { return is_known(read_result(*result)); };
  const auto waiting = [&] { return !known() && !exchange_.halted(); };
  while (waiting()) {
    exchange_.ask(number_, rank);
    JobExchange::Handover* handover = nullptr;
    for (Backoff backoff; (handover = exchange_.received(number_)) == nullptr; backoff.wait()) {
      tick();
      if (!waiting() && exchange_.withdraw(number_, rank)) return known();
    }
    Reservations& reservations = reservations_at(handover->rank, handover->jobs.size());
    std::ranges::copy(handover->jobs, reservations.jobs.begin());
    reservations.end = handover->jobs.size();
    if (!run_reservations(handover->rank, handover->pace, reservations)) return false;
  }
  return known();
}

/// Gives an idle worker half of the highest list that has jobs to spare: those are the largest.
void Worker::share(Rank rank) {
  for (Rank above = std::min(top_, rank_of(shallow_depth, true)); above >= rank; --above) {
    Reservations& reservations = reservations_[static_cast<std::size_t>(above)];
    // Higher ranks have a batch in hand, but this one must keep something to do.
    const std::size_t count = (reservations.end - reservations.next + (above == rank ? 0 : 1)) / 2;
    if (count == 0) continue;
    if (exchange_.give(above, reservations.pace,
                       {&reservations.jobs[reservations.end - count], count})) {
      reservations.end -= count;
      return;
    }
  }
}

}  // namespace hashlife
