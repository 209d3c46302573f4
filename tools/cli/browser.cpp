#include "cli/browser.hpp"

#include <absl/strings/str_replace.h>
#include <wordexp.h>

#include <filesystem>

#include "base/strings.hpp"

namespace hashlife::cli {
namespace {

/// As a shell would divide it, but running nothing. None if it is malformed.
std::vector<std::string> shell_words(const std::string& command) {
  if (std::error_code ignored; std::filesystem::is_regular_file(command, ignored)) return {command};
  wordexp_t expansion{};
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  if (wordexp(command.c_str(), &expansion, WRDE_NOCMD) != 0) return {};
  std::vector<std::string> words(expansion.we_wordv, expansion.we_wordv + expansion.we_wordc);
  wordfree(&expansion);
  return words;
}

}  // namespace

std::vector<std::vector<std::string>> browser_commands(const char* setting,
                                                       const std::string& address) {
#ifdef __APPLE__
  constexpr std::string_view desktop = "open";
#else
  constexpr std::string_view desktop = "xdg-open";
#endif
  std::vector<std::vector<std::string>> commands;
  for (const std::string_view entry :
       split(setting != nullptr && *setting != 0 ? setting : desktop, ':')) {
    std::vector<std::string> words = shell_words(std::string(entry));
    if (words.empty()) continue;
    int places = 0;
    for (std::string& word : words) places += absl::StrReplaceAll({{"%s", address}}, &word);
    if (places == 0) words.push_back(address);
    commands.push_back(std::move(words));
  }
  return commands;
}

}  // namespace hashlife::cli
