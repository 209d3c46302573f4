#include <csignal>
#include <tuple>

#include "cli/command.hpp"
#include "cli/console.hpp"

int main(int argc, char** argv) {
  using namespace hashlife::cli;  // NOLINT(google-build-using-namespace)
  // A failed write should be an error with a message, not a silent death.
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(reporting_errors([&] { return dispatch(argc, argv); }));
}
