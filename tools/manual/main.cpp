#include <filesystem>

#include "cli/console.hpp"
#include "hashlife/error.hpp"
#include "hashlife/files.hpp"
#include "manual/manual.hpp"

/// Writes the files into the folder that it is given.
int main(int argc, char** argv) {
  using namespace hashlife;  // NOLINT(google-build-using-namespace)
  return static_cast<int>(cli::reporting_errors([&] {
    if (argc != 2) throw InputError("expected the name of a folder");
    const std::filesystem::path folder = argv[1];
    const std::vector<cli::Command> commands = cli::all_commands();
    write_file(folder / "hashlife.1", manual::man_page(commands));
    write_file(folder / "hashlife.bash", manual::bash_completion(commands));
    write_file(folder / "_hashlife", manual::zsh_completion(commands));
    write_file(folder / "hashlife.fish", manual::fish_completion(commands));
    return cli::Exit::done;
  }));
}
