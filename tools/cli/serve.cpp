#include "cli/serve.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <cstdlib>
#include <random>
#include <thread>

#include "cli/browser.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "viewer/server/server.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace hashlife::cli {
namespace {

/// Failing is no matter, since the address has been printed.
void open_browser(const std::string& address) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  auto commands = browser_commands(std::getenv("BROWSER"), address);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_RDWR, 0);
  }
  // In a process group of its own, the browser outlives the Ctrl-C that ends the server.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  for (std::vector<std::string>& command : commands) {
    std::vector<char*> words(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
    pid_t child = 0;
    if (posix_spawnp(&child, words[0], &actions, &attributes, words.data(), environ) == 0) break;
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
}

void serve_until_interrupted(viewer::Session& session, int port, const Arguments& arguments) {
  const viewer::Server server(session, port);
  const std::atomic<bool>& interrupted = catch_interrupts();
  print(server.address() + "\n");
  if (!arguments.has("--quiet")) {
    print_note("The viewer is at that address until you press Ctrl-C.\n");
  }
  if (!arguments.has("--no-browser")) open_browser(server.address());
  while (!interrupted) std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

/// Ctrl-C asks no question, so edits that were never downloaded go to a file of their own.
void rescue(const Document& work) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() /
      ("hashlife-unsaved-" + std::to_string(std::random_device()()) + ".mc");
  save(work.pattern, path, {work.format, work.metadata, true});
  print_note("Your last edit was not downloaded, so it is saved in " + printable(path.string()) +
             "\n");
}

}  // namespace

Exit serve(const Arguments& arguments, const viewer::Settings& settings, int port) {
  const std::string source = arguments.operands.empty() ? "b!" : arguments.operands[0];
  Document document = load_pattern(arguments, source);
  if (std::error_code ignored; std::filesystem::is_regular_file(source, ignored)) {
    document = viewer::named_after(std::move(document), source);
  }
  viewer::Session session(document, resources_of(arguments), settings);
  serve_until_interrupted(session, port, arguments);
  if (const std::optional<Document> work = session.unsaved_work()) rescue(*work);
  return Exit::interrupted;
}

}  // namespace hashlife::cli
