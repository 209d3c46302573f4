// The manual page and the shells' completions, made from the commands at build time.
#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace hashlife::manual {

using Commands = std::span<const cli::Command>;

[[nodiscard]] std::string man_page(Commands commands);

[[nodiscard]] std::string bash_completion(Commands commands);
[[nodiscard]] std::string zsh_completion(Commands commands);
[[nodiscard]] std::string fish_completion(Commands commands);

}  // namespace hashlife::manual
