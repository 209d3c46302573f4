#include "cli/watchdog.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <ctime>
#include <string_view>
#include <tuple>

#include "cli/command.hpp"

namespace hashlife::cli {
namespace {
namespace watchdog {

/// The grace is counted in ticks, so that time in which the process is suspended does not use it.
constexpr std::int64_t tick_us = 100'000;
constexpr std::int64_t least_ticks = 15;

// A timer, since a second thread would slow down every allocation and shared pointer. Its handler
// can reach nothing but globals. They are sequentially consistent, which ~LastWords needs: either
// the handler finds no words, or the destructor finds `ending`.
std::atomic<std::int64_t> started_us = 0;  // Zero until the watchdog is set.
std::atomic<std::int64_t> ticks = 0;
std::atomic<int> patience = 0;
std::atomic<bool> interrupted = false;
std::atomic<bool> ending = false;
std::atomic<const std::string*> last_words = nullptr;

std::int64_t now_us() {
  timespec time{};
  std::ignore = clock_gettime(CLOCK_MONOTONIC, &time);
  return std::int64_t{time.tv_sec} * 1'000'000 + time.tv_nsec / 1000;
}

/// Zero means never.
void tick_after(std::int64_t wait_us) {
  const itimerval timer{{0, tick_us},
                        {wait_us / 1'000'000, static_cast<suseconds_t>(wait_us % 1'000'000)}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void say(int descriptor, std::string_view text) {
  std::ignore = write(descriptor, text.data(), text.size());
}

void on_tick(int /*number*/) {
  if (patience > 0) return;
  // An eleventh of the time until now is a tenth of the time until the stop.
  if (++ticks < std::max(least_ticks, (now_us() - started_us) / 11 / tick_us)) return;
  if (ending.exchange(true)) return;
  if (const std::string* const words = last_words) say(STDOUT_FILENO, *words);
  if (isatty(STDERR_FILENO) != 0) say(STDERR_FILENO, "\n");
  say(STDERR_FILENO, interrupted ? "hashlife: interrupted" : "hashlife: out of time");
  say(STDERR_FILENO, "; unfinished output was abandoned\n");
  _exit(static_cast<int>(interrupted ? Exit::interrupted : Exit::limited));
}

}  // namespace watchdog
}  // namespace

void set_watchdog(std::optional<std::chrono::steady_clock::time_point> deadline) {
  if (watchdog::started_us == 0) watchdog::started_us = watchdog::now_us();
  struct sigaction action{};
  action.sa_handler = watchdog::on_tick;
  action.sa_flags = SA_RESTART;
  sigaction(SIGALRM, &action, nullptr);
  const auto now = std::chrono::steady_clock::now();
  const auto wait = std::chrono::ceil<std::chrono::microseconds>(deadline.value_or(now) - now);
  if (watchdog::interrupted) return;
  watchdog::tick_after(deadline ? std::max<std::int64_t>(wait.count(), 1) : 0);
  watchdog::ticks = 0;
}

void alert_watchdog() noexcept {
  if (watchdog::started_us == 0) return;
  watchdog::interrupted = true;
  watchdog::tick_after(1);
}

Patience::Patience() noexcept { ++watchdog::patience; }

Patience::~Patience() { --watchdog::patience; }

LastWords::LastWords(std::string text) : text_(std::move(text)) { watchdog::last_words = &text_; }

LastWords::~LastWords() {
  watchdog::last_words = nullptr;
  // Another thread may be printing the text, and will then end the program.
  while (watchdog::ending) pause();
}

}  // namespace hashlife::cli
