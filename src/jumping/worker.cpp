#include "jumping/worker.hpp"

#include <algorithm>

#include "base/backoff.hpp"
#include "base/deep_stack.hpp"

namespace hashlife {

static_assert(max_parts <= JobExchange::max_handover);

void Worker::begin(JobRunner& runner, Level top, const std::function<void()>* poll) {
  runner_ = &runner;
  top_ = top;
  poll_ = poll;
  claims_.resize(std::max(claims_.size(), static_cast<std::size_t>(top) + 1));
  ticks_ = 0;
  jobs_done_.store(0, std::memory_order_relaxed);
  pinned_.clear();
}

/// With room for `count` jobs.
Worker::Claims& Worker::claims_at(Level level, std::size_t count) {
  Claims& claims = claims_[static_cast<std::size_t>(level)];
  if (claims.jobs.size() < count) claims.jobs.resize(count);
  return claims;
}

void Worker::tick() {
  // Reading the clock costs about as much as a small batch.
  constexpr unsigned ticks_between_polls = 64;
  if (++ticks_ % ticks_between_polls == 0 && poll_ != nullptr) (*poll_)();
}

bool Worker::complete(Level level, Pace pace, std::span<const NodeId> nodes, NodeId* const* places,
                      std::span<const std::uint32_t> missing) {
  Claims& claims = claims_at(level, missing.size());
  claims.end = 0;
  for (const std::uint32_t i : missing) {
    if (claim(*places[i])) claims.jobs[claims.end++] = {nodes[i], places[i]};
  }
  bool going = run_claims(level, pace, claims);
  for (std::size_t k = 0; going && shared_ && k < missing.size(); ++k) {
    NodeId* const place = places[missing[k]];
    going = is_known(read_result(*place)) || await(level, place);
  }
  for (std::size_t i = 0; !going && i < nodes.size(); ++i) pinned_.push_back({nodes[i], places[i]});
  return going;
}

bool Worker::claim(NodeId& result) const {
  // Relaxed: a claim carries no data.
  const std::atomic_ref state(result);
  NodeId expected = NodeId::unknown;
  if (state.load(std::memory_order_relaxed) != expected) return false;
  if (shared_) {
    return state.compare_exchange_strong(expected, NodeId::claimed, std::memory_order_relaxed);
  }
  state.store(NodeId::claimed, std::memory_order_relaxed);
  return true;
}

/// Computes a level's claims, apart from any that it gives away.
bool Worker::run_claims(Level level, Pace pace, Claims& claims) {
  claims.pace = pace;
  for (claims.next = 0; claims.next < claims.end;) {
    tick();
    if (exchange_.anyone_asks()) share(level);
    const std::size_t first = claims.next;
    claims.next = std::min(claims.end, first + max_batch);
    const std::span<const Job> batch(&claims.jobs[first], claims.next - first);
    if (!exchange_.halted() && runner_->run(level, pace, batch)) {
      jobs_done_.store(jobs_done() + batch.size(), std::memory_order_relaxed);
      continue;
    }
    exchange_.set_halted(true);
    for (std::size_t i = first; i < claims.end; ++i) {
      write_result(*claims.jobs[i].result, NodeId::unknown);
    }
    pinned_.insert(pinned_.end(), claims.jobs.data(), claims.jobs.data() + claims.end);
    claims.next = claims.end = 0;
    return false;
  }
  return true;
}

void Worker::assist() {
  NodeId never = NodeId::unknown;
  std::ignore = await(top_, &never);
}

/// Waits for another worker to finish a result of this level, and helps meanwhile.
bool Worker::await(Level level, NodeId* result) {
  const auto known = [&] { return is_known(read_result(*result)); };
  const auto waiting = [&] { return !known() && !exchange_.halted(); };
  while (waiting()) {
    exchange_.ask(number_, level);
    JobExchange::Handover* handover = nullptr;
    for (Backoff backoff; (handover = exchange_.received(number_)) == nullptr; backoff.wait()) {
      tick();
      if (!waiting() && exchange_.withdraw(number_, level)) return known();
    }
    Claims& claims = claims_at(handover->level, handover->jobs.size());
    std::ranges::copy(handover->jobs, claims.jobs.begin());
    claims.end = handover->jobs.size();
    if (!run_claims(handover->level, handover->pace, claims)) return false;
  }
  return known();
}

/// Gives an idle worker half of the highest list that has jobs to spare: those are the largest.
void Worker::share(Level level) {
  for (Level above = std::min(top_, shallow_depth); above >= level; --above) {
    Claims& claims = claims_[static_cast<std::size_t>(above)];
    // Higher levels have a batch in hand, but this one must keep something to do.
    const std::size_t count = (claims.end - claims.next + (above == level ? 0 : 1)) / 2;
    if (count == 0) continue;
    if (exchange_.give(above, claims.pace, {&claims.jobs[claims.end - count], count})) {
      claims.end -= count;
      return;
    }
  }
}

void Worker::pin(std::span<const NodeId> nodes) {
  for (const NodeId node : nodes) pinned_.push_back({node, nullptr});
}

void Worker::list_pinned(std::vector<NodeId>& pinned) const {
  for (const Job& job : pinned_) {
    pinned.push_back(job.node);
    if (job.result != nullptr && is_known(*job.result)) pinned.push_back(*job.result);
  }
}

}  // namespace hashlife
