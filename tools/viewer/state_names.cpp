#include "viewer/state_names.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <charconv>

namespace hashlife::viewer {

std::vector<std::string> state_names(const Rule& rule) {
  const auto states = static_cast<std::size_t>(rule.states());
  std::vector<std::string> names;
  if (rule.has_marks()) {
    names = {"dead",         "alive",          "once alive", "marked, alive",
             "marked, dead", "alive at first", "wall"};
    names.resize(states);
    return names;
  }
  const std::string_view text = rule.file_text();
  const std::size_t start = text.find("\n@NAMES");
  if (start == std::string_view::npos) return names;
  const std::string section(text.substr(start, text.find("\n@", start + 1) - start));
  for (const absl::string_view whole : absl::StrSplit(section, '\n')) {
    const absl::string_view line = absl::StripAsciiWhitespace(whole.substr(0, whole.find('#')));
    std::size_t state = 0;
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), state);
    if (error != std::errc() || state >= states) continue;
    names.resize(states);
    names[state] = std::string(
        absl::StripAsciiWhitespace(line.substr(static_cast<std::size_t>(end - line.data()))));
  }
  return names;
}

}  // namespace hashlife::viewer
