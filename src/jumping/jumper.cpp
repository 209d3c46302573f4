#include "jumping/jumper.hpp"

#include <algorithm>
#include <utility>

#include "base/clock.hpp"
#include "base/deep_stack.hpp"
#include "base/numbers.hpp"
#include "jumping/branches.hpp"
#include "jumping/recursion.hpp"
#include "quadtree/tree.hpp"

namespace hashlife {

/// All that one thread works with.
struct alignas(64) Jumper::Thread final : JobRunner {
  Thread(Jumper& jumper, unsigned number)
      : worker(jumper.exchange_, number),
        interner(jumper.store_),
        branches(interner, jumper.split_),
        recursion(branches, jumper.split_, worker) {}

  bool run(Rank rank, Pace pace, std::span<const Job> jobs) override {
    return recursion.run(level_of(rank), pace, jobs);
  }

  void set_shared(bool shared) {
    worker.set_shared(shared);
    interner.set_shared(shared);
  }

  /// Calls work(). A failed allocation halts every thread, and is thrown once they have stopped.
  template <class Work>
  void guard(JobExchange& exchange, const Work& work) {
    try {
      work();
    } catch (const std::bad_alloc&) {
      allocation_failed = true;
      exchange.set_halted(true);
    }
  }

  Worker worker;
  Interner interner;
  Branches branches;
  std::unique_ptr<BaseCase> base_case;
  Recursion<Branches> recursion;
  bool allocation_failed = false;
};

Jumper::~Jumper() = default;

Jumper::Jumper(Store& store, unsigned threads) : store_(store), exchange_(threads), pool_(threads) {
  threads_.push_back(std::make_unique<Thread>(*this, 0));
}

void Jumper::use_rule(const Rule& rule) {
  if (kernel_ && kernel_->table() == rule.table()) return;
  if (kernel_) store_.forget_results();
  for (const auto& thread : threads_) thread->base_case.reset();
  kernel_ = std::make_unique<const Kernel>(rule.table());
}

Jumper::Outcome Jumper::step(Root& tree, const Integer& generations, bool odd,
                             const Control& control) {
  if (tree.tree().empty()) return Outcome::done;
  if (!split_.set(generations, odd)) store_.forget_results();

  // The result is the central half. The cells lie in the central quarter, and spread at most one
  // cell in a generation, so an eighth of the side must cover the step.
  const Level level = std::max(tree.tree().level + 2, bit_length(generations - 1) + 3);
  const StopCheck stop = [&] { return control.should_stop(); };

  if (!store_.prepare(stop, pool_)) return Outcome::stopped;
  Root padded(store_, store_.build([&] { return expand(store_, tree.tree(), level); }));

  std::vector<NodeId> pinned;
  while (store_.prepare(stop, pool_)) {
    const NodeId result = attempt(padded.tree(), control);
    if (is_known(result)) {
      padded.hold({result, level - 1});
      tree.hold(store_.build([&] { return trim(store_, padded.tree()); }));
      return Outcome::done;
    }
    if (stop()) break;
    if (dismissed_) continue;
    pinned.clear();
    for (const auto& thread : threads_) thread->recursion.list_pinned(pinned);
    if (!store_.make_room(pinned, stop)) return Outcome::crowded;
  }
  return Outcome::stopped;
}

/// Readies a thread for an attempt. Only the caller's own has a `poll`.
void Jumper::begin(Thread& thread, Level top, const std::function<void()>* poll) {
  if (!thread.base_case) {
    thread.base_case =
        two_state_base_case(*kernel_, thread.interner, store_.limit_bytes() / 32 / pool_.size());
  }
  const bool helper = poll == nullptr;
  if (helper) top = std::min(top, shallow_depth);  // It runs on an ordinary stack.
  thread.worker.begin(thread, rank_of(top, true), poll);
  thread.branches.begin(*thread.base_case);
  thread.recursion.begin(top);
  thread.interner.begin();
  thread.set_shared(helper);
  thread.allocation_failed = false;
}

void Jumper::call_helpers(Level top) {
  while (threads_.size() < pool_.size()) {
    threads_.push_back(std::make_unique<Thread>(*this, static_cast<unsigned>(threads_.size())));
    begin(*threads_.back(), top, nullptr);
  }
  threads_.front()->set_shared(true);
  pool_.start([this](unsigned number) {
    Thread& thread = *threads_[number];
    thread.guard(exchange_, [&] { thread.worker.assist(); });
  });
}

/// Runs the workers until the result is known or something halts them.
NodeId Jumper::attempt(Tree root, const Control& control) {
  exchange_.set_halted(false);

  Clock::time_point last_poll = Clock::now();
  std::uint64_t last_jobs = 0;
  // Waking a thread takes tens of microseconds, so a small step never pays for one.
  const Clock::time_point call_helpers_at = last_poll + std::chrono::microseconds(500);
  bool alone = true;
  dismissed_ = false;
  const std::function<void()> poll = [&] {
    if (control.should_stop()) exchange_.set_halted(true);
    if (pool_.size() == 1 || exchange_.halted()) return;
    std::uint64_t jobs = 0;
    for (const auto& thread : threads_) jobs += thread->worker.jobs_done();
    const Clock::time_point now = Clock::now();
    helper_policy_.record(now - std::exchange(last_poll, now),
                          jobs - std::exchange(last_jobs, jobs));
    if (alone && helper_policy_.wants_helpers() && now >= call_helpers_at) {
      alone = false;
      call_helpers(root.level);
    } else if (!alone && !helper_policy_.wants_helpers()) {
      // A helper may hold hours of work, which only a new attempt can take back.
      dismissed_ = true;
      exchange_.set_halted(true);
    }
  };
  Thread& leader = *threads_.front();
  for (const auto& thread : threads_) {
    begin(*thread, root.level, thread.get() == &leader ? &poll : nullptr);
  }
  NodeId result = NodeId::unknown;
  with_stack_for(root.level, [&] {
    leader.guard(exchange_, [&] {
      std::ignore =
          leader.recursion.results_of(root.level, Pace::partial, {&root.node, 1}, &result);
    });
  });
  exchange_.set_halted(true);
  if (!alone) pool_.finish();

  if (std::ranges::any_of(threads_, &Thread::allocation_failed)) {
    // The failure skipped the orderly unwinding, so claims and lists may have been left behind.
    store_.forget_results();
    for (const auto& thread : threads_) thread->worker.drop_jobs();
    throw std::bad_alloc();
  }
  return result;
}

}  // namespace hashlife
