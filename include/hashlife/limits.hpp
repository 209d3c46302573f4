#pragma once

#include "hashlife/control.hpp"

namespace hashlife {

class MemoryAccount;

/// Stops the calls that take no Control, such as reading, writing, drawing and combining patterns.
///
/// While it lives, a long call on this thread throws Stopped soon after `control` says stop. A file
/// that was being replaced is then as it was. A call that has a Control of its own goes by that
/// alone. Make it a local variable; the innermost one counts.
class Limits {
 public:
  /// With the default, nothing stops. The control's `progress` is not used. `account` is for the
  /// library's own use: a program sets a limit on memory through Resources.
  explicit Limits(const Control& control = {}, MemoryAccount* account = nullptr) noexcept;
  Limits(const Limits&) = delete;
  Limits& operator=(const Limits&) = delete;
  ~Limits();

 private:
  friend const Control& current_control() noexcept;
  friend MemoryAccount* current_account() noexcept;

  Control control_;
  MemoryAccount* account_;
  const Limits* outer_;
};

}  // namespace hashlife
