#include "base/limits.hpp"

#include <cassert>
#include <utility>

#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"

namespace hashlife {
namespace {

thread_local const Limits* innermost_limits = nullptr;

}  // namespace

Limits::Limits(const Control& control, MemoryAccount* account) noexcept
    : control_{control.interrupt, control.deadline},
      account_(account),
      outer_(std::exchange(innermost_limits, this)) {}

Limits::~Limits() {
  assert(innermost_limits == this);
  innermost_limits = outer_;
}

const Control& current_control() noexcept {
  static const Control never;
  return innermost_limits != nullptr ? innermost_limits->control_ : never;
}

MemoryAccount* current_account() noexcept {
  return innermost_limits != nullptr ? innermost_limits->account_ : nullptr;
}

void check_stop() {
  if (current_control().should_stop()) throw Stopped();
}

}  // namespace hashlife
