// The last resort behind --timeout and Ctrl-C. Work that heeds its Control stops at once, and never
// meets this. Any other is ended from a timer's signal, which harms no file, since none is in place
// until it is whole. So that a long run is not lost for want of a moment, the grace is a tenth of
// the time that the program has run, if that is over a second and a half.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace hashlife::cli {

/// Starts to watch for Ctrl-C and for the deadline, in place of any earlier one.
void set_watchdog(std::optional<std::chrono::steady_clock::time_point> deadline);

/// Starts the grace, if the watchdog is set. For a signal handler.
void alert_watchdog() noexcept;

/// While any lives, the grace does not run down: for work that must not be cut off.
class Patience {
 public:
  Patience() noexcept;
  Patience(const Patience&) = delete;
  Patience& operator=(const Patience&) = delete;
  ~Patience();
};

/// While it lives, the watchdog prints this text on standard output before it ends the program.
/// One at a time.
class LastWords {
 public:
  explicit LastWords(std::string text);
  LastWords(const LastWords&) = delete;
  LastWords& operator=(const LastWords&) = delete;
  ~LastWords();

 private:
  std::string text_;
};

}  // namespace hashlife::cli
