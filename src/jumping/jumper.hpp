#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "base/thread_pool.hpp"
#include "hashlife/control.hpp"
#include "hashlife/rule.hpp"
#include "jumping/helper_policy.hpp"
#include "jumping/job_exchange.hpp"
#include "jumping/step_split.hpp"
#include "kernels/kernel.hpp"
#include "quadtree/store.hpp"

namespace hashlife {

/// Advances trees on the unbounded plane, one HashLife step at a time. One caller at a time.
class Jumper {
 public:
  enum class Outcome : std::uint8_t {
    done,
    stopped,  ///< By the Control.
    crowded,  ///< The step's intermediate patterns do not fit in memory; a shorter step's might.
  };

  Jumper(Store& store, unsigned threads);
  Jumper(const Jumper&) = delete;
  Jumper& operator=(const Jumper&) = delete;
  ~Jumper();

  /// Must come before the first step. A change of rule forgets the memoised results.
  void use_rule(const Rule& rule);

  [[nodiscard]] const Kernel& kernel() const { return *kernel_; }
  [[nodiscard]] Store& store() const { return store_; }
  [[nodiscard]] HelperPolicy& helper_policy() { return helper_policy_; }

  /// Advances the tree by a positive number of generations, or else leaves it as it was. `odd` may
  /// be set only for a step of one generation.
  [[nodiscard]] Outcome step(Root& tree, const Integer& generations, bool odd,
                             const Control& control);

 private:
  struct Thread;

  [[nodiscard]] NodeId attempt(Tree root, const Control& control);
  void begin(Thread& thread, Level top, const std::function<void()>* poll);
  void call_helpers(Level top);

  Store& store_;
  std::unique_ptr<const Kernel> kernel_;
  StepSplit split_;
  JobExchange exchange_;

  HelperPolicy helper_policy_;
  bool dismissed_ = false;  // The last attempt ended only to send the helpers away.
  std::vector<std::unique_ptr<Thread>> threads_;  // Only the first, until a step proves long.
  ThreadPool pool_;                               // Last, so that its threads end first.
};

}  // namespace hashlife
