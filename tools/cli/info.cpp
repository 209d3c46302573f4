#include <utility>

#include "base/strings.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/summary.hpp"
#include "hashlife/warnings.hpp"
#include "report/json.hpp"
#include "report/wording.hpp"

namespace hashlife::cli {
namespace {

Document described(const Arguments& arguments, Document document) {
  warn(arguments, document.warnings);
  if (document.pattern.rule().family() == Rule::Family::unknown) {
    warn(arguments, warnings_for_running(document.pattern));
  }
  return document;
}

/// Each pattern of a zip, under the name by which it is a PATTERN.
Exit list_members(const Arguments& arguments) {
  const ReadOptions options = read_options_of(arguments);
  Exit worst = Exit::done;
  for (bool first = true; const Source& source : sources_in(arguments.operands[0])) {
    std::string text;
    const auto describe = [&] {
      const Document document =
          described(arguments, source.read(Universe(resources_of(arguments)), options));
      if (arguments.has("--json")) {
        report::Json json{{"source", source.name}};
        json.update(report::to_json(document));
        text = report::json_line(json);
      } else {
        text = (std::exchange(first, false) ? "" : "\n") +
               report::field("Member", printable(source.name)) + summary(document.pattern, false);
      }
      return Exit::done;
    };
    worst = std::max(worst, reporting_errors(describe));
    print(text);  // A bad member is passed over, but a closed pipe ends the list.
  }
  return worst;
}

Exit info(const Arguments& arguments) {
  const std::string& source = arguments.operands[0];
  if (to_lower(source).ends_with(".zip")) return list_members(arguments);
  const Document document =
      load(Universe(resources_of(arguments)), source, read_options_of(arguments));
  print(summary(described(arguments, document), arguments.has("--json")));
  return Exit::done;
}

}  // namespace

Command info_command() {
  return {"info",
          "Describe a pattern, or each in a zip: format, name, rule, population and extent",
          pattern_operand,
          with_input_options({json_option}),
          R"(
  hashlife info gosper-glider-gun
  hashlife info pattern.mc.gz --json
  hashlife info collection.zip)",
          info};
}

}  // namespace hashlife::cli
