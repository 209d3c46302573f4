#pragma once

#include <exception>

namespace hashlife {

struct Control;

/// Thrown inside long work when its Control says stop, and caught by whoever began that work.
struct Stopped : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the work was stopped"; }
};

/// Makes a Control known to all that this thread calls while the scope lives. The things that every
/// long loop uses (hash maps, lines of text, bands of a tree) call check() now and then, so such a
/// loop stops without being told how.
class StopScope {
 public:
  /// The control must outlive the scope. With none, the scope shields code that must not be left by
  /// an exception.
  explicit StopScope(const Control* control) noexcept;
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope();

  /// That of this thread's innermost scope; null outside any.
  [[nodiscard]] static const Control* current() noexcept;
  /// Throws Stopped if that says stop.
  static void check();

 private:
  const Control* outer_;
};

}  // namespace hashlife
