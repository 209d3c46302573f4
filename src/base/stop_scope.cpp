#include "base/stop_scope.hpp"

#include <utility>

#include "hashlife/control.hpp"

namespace hashlife {
namespace {

thread_local const Control* innermost_control = nullptr;

}  // namespace

StopScope::StopScope(const Control* control) noexcept
    : outer_(std::exchange(innermost_control, control)) {}

StopScope::~StopScope() { innermost_control = outer_; }

const Control* StopScope::current() noexcept { return innermost_control; }

void StopScope::check() {
  if (innermost_control != nullptr && innermost_control->should_stop()) throw Stopped();
}

}  // namespace hashlife
