#include <csignal>
#include <cstdlib>
#include <exception>
#include <tuple>

#include "allocator.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

int main(int argc, char** argv) {
  using namespace hashlife::cli;  // NOLINT(google-build-using-namespace)
  // A failed write should be an error with a message, not a silent death.
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  // The limit can refuse an allocation in a place from which nothing may be thrown.
  static const std::terminate_handler usual = std::set_terminate([] {
    if (!hashlife::is_refusal_in_flight()) usual();
    print_note("hashlife: the work does not fit in the memory limit; raise --memory\n");
    std::_Exit(static_cast<int>(Exit::failed));
  });
  return static_cast<int>(reporting_errors([&] { return dispatch(argc, argv); }));
}
