#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/summary.hpp"

namespace hashlife::cli {

Command info_command() {
  return {"info",
          "Describe a pattern: format, name, rule, population and extent",
          pattern_operand,
          with_input_options({json_option}),
          R"(
  hashlife info gosper-glider-gun
  hashlife info pattern.mc.gz --json)",
          [](const Arguments& arguments) {
            print(summary(load_pattern(arguments, arguments.operands[0]), arguments.has("--json")));
            return Exit::done;
          }};
}

}  // namespace hashlife::cli
