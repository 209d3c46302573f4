#include "engine/jumping/jumper.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/clock.hpp"
#include "base/deep_stack.hpp"
#include "base/numbers.hpp"
#include "engine/jumping/branches.hpp"
#include "engine/jumping/layers.hpp"
#include "engine/jumping/packing.hpp"
#include "engine/jumping/recursion.hpp"
#include "engine/layers/opposing_share.hpp"
#include "engine/quadtree/tree.hpp"
#include "engine/rules/definition.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

/// Layers are parted only by full steps of the splitter's level, so a shorter step gains nothing.
constexpr int shortest_layered_step = 1 << (LayerSplitter::level - 2);

/// Tables of this size are quick to read, however few look-ups overlap.
constexpr std::size_t cached_bytes = std::size_t{4} << 20;

}  // namespace

/// All that one thread works with.
struct alignas(64) Jumper::Thread final : JobRunner {
  Thread(Jumper& jumper, unsigned number)
      : worker(jumper.exchange_, number),
        interner(jumper.store_),
        branches(interner, jumper.split_),
        recursion(branches, jumper.split_, worker) {}

  bool run(Rank rank, Pace pace, std::span<const Job> jobs) override {
    return is_layered(rank) ? layered->recursion.run(level_of(rank), pace, jobs)
                            : recursion.run(level_of(rank), pace, jobs);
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
    } catch (const std::exception&) {
      failure = std::current_exception();
      exchange.set_halted(true);
    }
  }

  Worker worker;
  Interner interner;
  Branches branches;
  std::unique_ptr<BaseCase> base_case;
  Recursion<Branches> recursion;
  struct Layering {
    Layering(const Kernel& kernel, Thread& thread, const StepSplit& split)
        : layers(kernel, thread.interner, thread.branches, thread.recursion),
          recursion(layers, split, thread.worker) {}

    Layers layers;
    Recursion<Layers> recursion;
  };
  std::unique_ptr<Layering> layered;  // Only once it is needed.
  std::exception_ptr failure;
};

Jumper::~Jumper() = default;

Jumper::Jumper(Store& store, unsigned threads, Method method)
    : store_(store), exchange_(threads), method_policy_(method), pool_(threads) {
  threads_.push_back(std::make_unique<Thread>(*this, 0));
}

void Jumper::use_rule(const Rule& rule) {
  rule.check_runs();
  if (kernel_ && same_transitions(rule, rule_)) return;
  auto kernel = std::make_unique<const Kernel>(rule.table());
  std::unique_ptr<const Packing> packing = packing_for(rule, *kernel);
  if (kernel_) store_.forget_results();
  for (const auto& thread : threads_) {
    thread->base_case.reset();
    thread->layered.reset();
  }
  method_policy_ = MethodPolicy(method_policy_.method());
  rule_ = rule;
  kernel_ = std::move(kernel);
  packing_ = std::move(packing);
}

Jumper::Outcome Jumper::step(Root& tree, Root& backward, const Step& step, const Control& control) {
  assert(kernel_ != nullptr);
  assert(step.generations > 0 && (!step.odd || step.generations == 1));
  if (tree.tree().empty()) return Outcome::done;
  const Integer span = packing_ ? step.generations << packing_->scale_log2() : step.generations;
  if (!split_.set(span, step.odd)) store_.forget_results();

  // The result is the central half. The cells lie in the central quarter, and spread at most one
  // cell in a generation, so an eighth of the side must cover the step.
  const Level level = std::max(tree.tree().level + 2, bit_length(span - 1) + 3);
  if (!store_.prepare(control, pool_)) return Outcome::stopped;

  bool may_layer = step.generations >= shortest_layered_step && !kernel_->strobes() && !packing_;
  if (may_layer && !step.resumes) {
    method_policy_.before_step(as_double(step.generations), as_double(step.remaining));
  }
  has_stepped_ = true;
  pause_at_ = step.pause_at.value_or(Clock::time_point::max());
  std::optional<Outcome> outcome;
  while (!outcome) {
    if (may_layer && method_policy_.wants_layers()) {
      outcome = step_in_layers(tree, backward, level, control);
      may_layer = outcome.has_value();
    } else {
      backward.hold({});
      outcome = step_plainly(tree, level, may_layer, control);
    }
  }
  if (may_layer && outcome == Outcome::done) {
    method_policy_.after_step();
    sample_opposing_share(tree.tree());
  }
  return *outcome;
}

auto Jumper::step_plainly(Root& tree, Level level, bool may_layer, const Control& control)
    -> std::optional<Outcome> {
  Root padded(store_, store_.build([&] { return expand(store_, tree.tree(), level); }));
  for (bool shrunk = false; store_.prepare(control, pool_);) {
    const std::size_t used_bytes = store_.used_bytes();
    NodeId result{};
    try {
      result = attempt({padded.tree().node}, level, false, control).first;
    } catch (const MemoryError&) {
      // Each level of a deep tree needs working memory, which the tables may have taken.
      if (std::exchange(shrunk, true)) throw;
      store_.shrink();
      continue;
    }
    if (may_layer) method_policy_.after_attempt(store_.used_bytes() - used_bytes, 0);
    if (is_known(result)) {
      padded.hold({result, level - 1});
      tree.hold(store_.build([&] { return trim(store_, padded.tree()); }));
      return Outcome::done;
    }
    if (control.should_stop()) break;
    if (may_layer) sample_opposing_share(tree.tree());
    if (!make_room(control)) return Outcome::crowded;
    if (Clock::now() >= pause_at_) return Outcome::paused;
    if (may_layer && method_policy_.wants_layers()) return std::nullopt;
  }
  return Outcome::stopped;
}

auto Jumper::step_in_layers(Root& tree, Root& backward, Level level, const Control& control)
    -> std::optional<Outcome> try {
  // Unlike results, the proofs that layers pass are not pinned, so in a small store they might be
  // begun again for ever.
  const std::uint64_t last_collection = store_.collections() + 64;
  Root first(store_, store_.build([&] {
    const Tree rest = combine(store_, tree.tree(), backward.tree(), SetOperation::subtract);
    return expand(store_, rest, level);
  }));
  Root second(store_, store_.build([&] { return expand(store_, backward.tree(), level); }));
  while (store_.prepare(control, pool_)) {
    const std::size_t used_bytes = store_.used_bytes();
    const std::uint64_t passings = passings_;
    const Layered result = attempt({first.tree().node, second.tree().node}, level, true, control);
    method_policy_.after_attempt(store_.used_bytes() - used_bytes, passings_ - passings);
    if (is_known(result.first)) {
      first.hold({result.first, level - 1});
      second.hold({result.second, level - 1});
      second.hold(store_.build([&] { return trim(store_, second.tree()); }));
      tree.hold(store_.build(
          [&] { return combine(store_, first.tree(), second.tree(), SetOperation::unite); }));
      backward.hold(second.tree());
      return Outcome::done;
    }
    if (control.should_stop()) break;
    if (!make_room(control) || store_.collections() > last_collection) store_.fail_for_memory();
    if (!method_policy_.wants_layers()) return std::nullopt;
  }
  return Outcome::stopped;
} catch (const MemoryError&) {
  method_policy_.give_up_layers();
  return std::nullopt;
}

/// Tells the policy, if it wants to know, what plain steps have been spending on.
void Jumper::sample_opposing_share(Tree tree) try {
  const std::size_t cost = method_policy_.unread_cost();
  if (cost == 0) return;
  const auto branches = static_cast<std::uint32_t>(cost / Table<BranchEntry>::bytes_per_entry);
  const double share = opposing_share(store_, *kernel_, branches);
  method_policy_.after_reading(share,
                               share > MethodPolicy::least_share ? node_count(store_, tree) : 0);
} catch (const MemoryError&) {
  method_policy_.after_reading(0, 0);  // With no room to count the nodes, there is none for layers.
}

/// After an attempt that has halted.
bool Jumper::make_room(const Control& control) {
  if (dismissed_) return true;
  std::vector<NodeId> pinned;
  for (const auto& thread : threads_) {
    thread->recursion.list_pinned(pinned);
    if (thread->layered) thread->layered->recursion.list_pinned(pinned);
  }
  return store_.make_room(pinned, control);
}

/// Readies a thread for an attempt. Only the caller's own has a `supervise`.
void Jumper::begin(Thread& thread, Level top, const std::function<void()>* supervise) {
  if (!thread.base_case) {
    const std::size_t memo_bytes = store_.limit_bytes() / 32 / pool_.size();
    thread.base_case = packing_ ? packing_->base_case(thread.interner, memo_bytes)
                                : two_state_base_case(*kernel_, thread.interner, memo_bytes);
  }
  thread.base_case->obey(*control_);
  const bool helper = supervise == nullptr;
  if (helper) top = std::min(top, shallow_depth);  // It runs on an ordinary stack.
  thread.worker.begin(thread, rank_of(top, true), supervise);
  thread.worker.set_wide(store_.used_bytes() > cached_bytes);
  thread.branches.begin(*thread.base_case, kernel_->instruction_set());
  thread.recursion.begin(top);
  if (!thread.layered && !packing_ && method_policy_.wants_layers()) {
    thread.layered = std::make_unique<Thread::Layering>(*kernel_, thread, split_);
  }
  if (thread.layered) thread.layered->recursion.begin(top);
  thread.interner.begin();
  thread.set_shared(helper);
  thread.failure = nullptr;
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
Layered Jumper::attempt(Layered root, Level level, bool layered, const Control& control) {
  exchange_.set_halted(false);
  control_ = &control;

  Clock::time_point last_look = Clock::now();
  std::uint64_t last_jobs = 0;
  // Waking a thread takes tens of microseconds, so a small step never pays for one.
  const Clock::time_point call_helpers_at = last_look + std::chrono::microseconds(500);
  bool alone = true;
  dismissed_ = false;
  const std::function<void()> supervise = [&] {
    if (control.should_stop()) exchange_.set_halted(true);
    const Clock::time_point now = Clock::now();
    if (now >= pause_at_ && !layered && !exchange_.halted()) {
      dismissed_ = true;
      exchange_.set_halted(true);
    }
    if (pool_.size() == 1 || exchange_.halted()) return;
    std::uint64_t jobs = 0;
    for (const auto& thread : threads_) jobs += thread->worker.jobs_done();
    helper_policy_.record(now - std::exchange(last_look, now),
                          jobs - std::exchange(last_jobs, jobs));
    if (alone && helper_policy_.wants_helpers() && now >= call_helpers_at) {
      alone = false;
      call_helpers(level);
    } else if (!alone && !helper_policy_.wants_helpers()) {
      // A helper may hold hours of work, which only a new attempt can take back.
      dismissed_ = true;
      exchange_.set_halted(true);
    }
  };
  Thread& leader = *threads_.front();
  for (const auto& thread : threads_) {
    begin(*thread, level, thread.get() == &leader ? &supervise : nullptr);
  }
  Layered result{NodeId::unknown};
  // A level of layers takes up to three times the stack of a plain one.
  with_stack_for(layered ? 3 * level : level, [&] {
    leader.guard(exchange_, [&] {
      std::ignore =
          layered
              ? leader.layered->recursion.results_of(level, Pace::partial, {&root, 1}, &result)
              : leader.recursion.results_of(level, Pace::partial, {&root.first, 1}, &result.first);
    });
  });
  exchange_.set_halted(true);
  if (!alone) pool_.finish();
  for (const auto& thread : threads_) {
    if (thread->layered) passings_ += thread->layered->layers.take_passings();
  }

  const auto failed =
      std::ranges::find_if(threads_, [](const auto& thread) { return thread->failure != nullptr; });
  if (failed != threads_.end()) {
    // The failure skipped the orderly unwinding, so reservations and lists may have been left
    // behind.
    store_.forget_results();
    for (const auto& thread : threads_) thread->worker.drop_jobs();
    std::rethrow_exception((*failed)->failure);
  }
  return result;
}

}  // namespace hashlife
