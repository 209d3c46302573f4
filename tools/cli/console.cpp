#include "cli/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <new>
#include <system_error>

#include "cli/watchdog.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

// A signal handler can reach nothing but globals. These publish no other data.
std::atomic<bool> signalled = false;
std::atomic<std::int64_t> first_signal_ms = 0;

void on_signal(int /*number*/) {
  timespec time{};
  std::ignore = clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now_ms = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
  // Programs such as timeout(1) send one signal twice, which must not count as impatience.
  constexpr std::int64_t echo_ms = 500;
  if (!signalled.exchange(true)) {
    first_signal_ms = now_ms;
    alert_watchdog();
  } else if (first_signal_ms != 0 && now_ms - first_signal_ms > echo_ms) {
    _exit(static_cast<int>(Exit::interrupted));
  }
}

Exit report(std::string_view message, Exit code) {
  print_note("hashlife: " + printable(message) + "\n");
  return code;
}

}  // namespace

void print(std::string_view text) {
  const Patience for_the_reader;  // Half a line could pass for a whole one.
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw OutputError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void print_note(std::string_view text) {
  std::ignore = std::fwrite(text.data(), 1, text.size(), stderr);
}

void warn(const Arguments& arguments, const std::vector<std::string>& warnings) {
  if (arguments.has("--quiet")) return;
  for (const std::string& warning : warnings) {
    print_note("hashlife: warning: " + printable(warning) + "\n");
  }
}

bool can_redraw(int descriptor) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  const char* const kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

Exit reporting_errors(const std::function<Exit()>& work) {
  try {
    return work();
  } catch (const InputError& error) {
    return report(error.what(), Exit::bad_input);
  } catch (const Stopped&) {
    return signalled ? report("interrupted while reading", Exit::interrupted)
                     : report("out of time while reading", Exit::limited);
  } catch (const MemoryError& error) {
    return report(std::string(error.what()) + "; raise --memory", Exit::failed);
  } catch (const std::bad_alloc&) {
    return report("out of memory: the system refused an allocation; try a lower --memory",
                  Exit::failed);
  } catch (const std::exception& error) {
    return report(error.what(), Exit::failed);
  }
}

const std::atomic<bool>& catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup, a closed terminal must change nothing.
  struct sigaction hangup{};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler == SIG_DFL) sigaction(SIGHUP, &action, nullptr);
  return signalled;
}

}  // namespace hashlife::cli
