#pragma once

#include "hashlife/control.hpp"

namespace hashlife {

/// Stops the calls that take no Control, such as reading, writing, drawing and combining patterns.
///
/// While it lives, a long call on this thread throws Stopped soon after `control` says stop. A file
/// that was being replaced is then as it was. A call that has a Control of its own goes by that
/// alone. Make it a local variable; the innermost one counts.
class Limits {
 public:
  /// With the default, nothing stops. The control's `progress` is not used.
  explicit Limits(const Control& control = {}) noexcept;
  Limits(const Limits&) = delete;
  Limits& operator=(const Limits&) = delete;
  ~Limits();

 private:
  friend const Control& current_control() noexcept;

  Control control_;
  const Limits* outer_;
};

}  // namespace hashlife
