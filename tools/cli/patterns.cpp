#include <absl/strings/str_format.h>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "report/json.hpp"

namespace hashlife::cli {
namespace {

Exit list_patterns(const Arguments& arguments) {
  const Universe universe;
  for (const std::string& name : builtin_names()) {
    const Document document = builtin(universe, name);
    if (arguments.has("--json")) {
      report::Json line{{"source", name}};
      line.update(report::to_json(document));
      print(report::json_line(line));
      continue;
    }
    const Metadata& about = document.metadata;
    print(absl::StrFormat("%-18s %s%s\n", name, about.comments.at(0),
                          about.author.empty() ? "" : " (" + about.author + ")"));
  }
  return Exit::done;
}

}  // namespace

Command patterns_command() {
  return {"patterns",   "List the built-in patterns", std::nullopt, {json_option}, R"(
  hashlife patterns
  hashlife convert acorn -)",
          list_patterns};
}

}  // namespace hashlife::cli
