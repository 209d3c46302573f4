#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "cli/summary.hpp"
#include "hashlife/error.hpp"
#include "report/wording.hpp"

namespace hashlife::cli {
namespace {

Exit run(const Arguments& arguments) {
  const std::optional<Integer> count = count_option(arguments, "--generations");
  const std::optional<Integer> until = count_option(arguments, "--until");
  if (count.has_value() == until.has_value()) {
    throw InputError("say how far to run with one of -g N and --until G");
  }
  Control control = control_of(arguments);
  const std::optional<std::string> output = arguments.get("--output");
  WriteOptions writing = write_options_of(arguments);
  if (output) check_can_save(*output, writing);

  Document document = load_pattern(arguments, arguments.operands[0]);
  Pattern& pattern = document.pattern;
  const Integer target = count ? pattern.generation() + *count : until.value_or(0);
  if (target < pattern.generation()) {
    refuse_option("--until",
                  "the pattern is already at generation " + report::grouped(pattern.generation()));
  }
  {
    const Integer generations = target - pattern.generation();
    Progress progress(arguments, "generations", generations, pattern.universe());
    control = progress.watch(control);
    pattern = pattern.advance(generations, control);
  }

  // The summary comes even if saving fails, and saving is tried even if the summary cannot be
  // printed: either may be all that is left of a long run.
  Exit saved = Exit::done;
  if (output) {
    writing.metadata = document.metadata;
    saved = reporting_errors([&] {
      warn(arguments, save(pattern, *output, writing));
      return Exit::done;
    });
  }
  const bool pattern_on_stdout = output == "-" || output == "/dev/stdout";
  if (!pattern_on_stdout) {
    print(summary(pattern, arguments.has("--json")));
  } else if (!arguments.has("--quiet")) {
    print_note(summary(pattern, arguments.has("--json")));
  }
  if (saved != Exit::done || pattern.generation() == target) return saved;
  note_stop(control, pattern.generation(), target);
  return exit_for_stop(control);
}

}  // namespace

Command run_command() {
  return {"run",
          "Advance a pattern by any number of generations",
          pattern_operand,
          with_input_options({{"-g,--generations", "N", "Advance by N generations"},
                              {"--until", "G", "Advance to generation G"},
                              {"-o,--output", "FILE", "Save the result; - is standard output"},
                              format_option,
                              timeout_option,
                              json_option}),
          R"(
  hashlife run gosper-glider-gun -g 1e9
  hashlife run acorn --until 5206 -o ash.rle
  hashlife run breeder.mc -g 2^100 --memory 4G --timeout 600 -o later.mc.gz
  hashlife run 'b2o$2o$bo!' --rule HighLife --torus 64x64 -g 1e18 --json)",
          run};
}

}  // namespace hashlife::cli
