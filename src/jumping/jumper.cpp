#include "jumping/jumper.hpp"

#include <algorithm>
#include <utility>

#include "base/clock.hpp"
#include "base/deep_stack.hpp"
#include "base/numbers.hpp"
#include "quadtree/tree.hpp"

namespace hashlife {

Jumper::Jumper(Store& store, unsigned threads) : store_(store), exchange_(threads), pool_(threads) {
  workers_.push_back(std::make_unique<Worker>(store_, split_, exchange_, 0));
}

void Jumper::use_rule(const Rule& rule) {
  if (kernel_ && kernel_->table() == rule.table()) return;
  if (kernel_) store_.forget_results();
  for (const auto& worker : workers_) worker->forget_rule();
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
    for (const auto& worker : workers_) worker->list_pinned(pinned);
    if (!store_.make_room(pinned, stop)) return Outcome::crowded;
  }
  return Outcome::stopped;
}

void Jumper::call_helpers(Level top) {
  while (workers_.size() < pool_.size()) {
    const auto number = static_cast<unsigned>(workers_.size());
    workers_.push_back(std::make_unique<Worker>(store_, split_, exchange_, number));
    workers_.back()->begin(*kernel_, top);
  }
  workers_.front()->expect_company();
  pool_.start([this](unsigned number) { workers_[number]->assist(); });
}

/// Runs the workers until the result is known or something halts them.
NodeId Jumper::attempt(Tree root, const Control& control) {
  exchange_.set_halted(false);
  for (const auto& worker : workers_) worker->begin(*kernel_, root.level);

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
    for (const auto& worker : workers_) jobs += worker->jobs_done();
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
  const NodeId result =
      with_stack_for(root.level, [&] { return workers_.front()->lead(root, poll); });
  exchange_.set_halted(true);
  if (!alone) pool_.finish();

  if (std::ranges::any_of(workers_, &Worker::allocation_failed)) {
    // The failure skipped the orderly unwinding, so claims and lists may have been left behind.
    store_.forget_results();
    for (const auto& worker : workers_) worker->drop_jobs();
    throw std::bad_alloc();
  }
  return result;
}

}  // namespace hashlife
