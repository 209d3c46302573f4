#include "base/strings.hpp"
#include "cli/console.hpp"
#include "cli/listing.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "cli/summary.hpp"
#include "cli/watchdog.hpp"
#include "hashlife/checkpoint.hpp"
#include "hashlife/compose.hpp"
#include "hashlife/error.hpp"
#include "hashlife/warnings.hpp"
#include "report/paths.hpp"
#include "report/wording.hpp"

namespace hashlife::cli {
namespace {

Integer target_of(const Arguments& arguments, const Pattern& start) {
  if (const auto count = signed_option(arguments, "--generations")) {
    return start.generation() + *count;
  }
  const Integer target = count_option(arguments, "--until").value_or(0);
  if (target < start.generation()) {
    refuse_option("--until",
                  "the pattern is already at generation " + report::brief(start.generation()));
  }
  return target;
}

std::chrono::duration<double> checkpoint_interval(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.get("--checkpoint");
  const std::optional<double> seconds = number_option(arguments, "--checkpoint-every");
  check_applies(arguments, {"--checkpoint-every"}, path.has_value(), "--checkpoint");
  const std::optional<std::string> output = arguments.get("--output");
  if (path && output && report::is_same_file(*path, *output)) {
    refuse_option("--checkpoint", "it cannot be the file of -o; it will hold the result anyway");
  }
  if (path && output && *output != "-" && report::is_read_from(arguments.operands[0], *output)) {
    refuse_option("-o", "with --checkpoint it cannot be the input, which resuming needs");
  }
  return std::chrono::duration<double>(seconds.value_or(60));
}

/// Leaves the furthest pattern in the document, and says whether anything failed on the way.
Exit advance_with_checkpoints(const Arguments& arguments, Document& document,
                              const Integer& generations, Control& control) {
  const std::string path = arguments.get("--checkpoint").value_or("");
  // From the moment that the file is there, a signal is taken as a request to save.
  control.interrupt = &catch_interrupts();
  const Patience for_saving;
  CheckpointedRun job(path, document.pattern, generations, document.metadata);
  if (job.pattern().generation() != document.pattern.generation() && !arguments.has("--quiet")) {
    print_note("hashlife: resuming from generation " +
               report::abbreviated(job.pattern().generation()) + "\n");
  }
  std::string last_failure;
  const auto on_failure = [&](const std::exception& error) {
    if (std::exchange(last_failure, error.what()) == error.what()) return;
    print_note("hashlife: warning: the checkpoint is falling behind: " + printable(error.what()) +
               "\n");
  };
  const Exit code = reporting_errors([&] {
    Progress progress(arguments, "generations", generations, document.pattern.universe());
    job.advance(checkpoint_interval(arguments), progress.watch(control), on_failure);
    return Exit::done;
  });
  document.pattern = job.pattern();
  return code;
}

bool saves_macrocell(const Arguments& arguments) {
  if (const auto format = write_options_of(arguments).format) return format == Format::macrocell;
  const std::string name = to_lower(arguments.get("--output").value_or(""));
  return name.ends_with(".mc") || name.ends_with(".mc.gz");
}

/// The summary comes even if saving fails, and saving is tried even if the summary cannot be
/// printed: either may be all that is left of a long run.
Exit deliver(const Arguments& arguments, const Document& document, const Integer& start,
             bool finished) {
  // Macrocell takes time in proportion to the tree, and other formats to the cells.
  std::optional<Patience> for_saving;
  if (saves_macrocell(arguments)) for_saving.emplace();
  const bool json = arguments.has("--json");
  std::string text;
  const Exit summed = reporting_errors([&] {
    text = finished || json ? summary_of_run(document.pattern, start, json)
                            : brief_summary(document.pattern);
    return Exit::done;
  });
  const std::optional<std::string> output = arguments.get("--output");
  const bool piped = report::is_standard_output(output);
  const Exit saved = reporting_errors([&] {
    const LastWords last_words(piped ? "" : text);
    const WriteOptions writing{write_options_of(arguments).format, document.metadata};
    if (output) warn(arguments, save(document.pattern, *output, writing));
    return Exit::done;
  });
  if (!piped) {
    print(text);
  } else if (!arguments.has("--quiet")) {
    print_note(text);
  }
  return std::max(summed, saved);
}

Exit run(const Arguments& arguments) {
  if (signed_option(arguments, "--generations").has_value() ==
      count_option(arguments, "--until").has_value()) {
    throw InputError("say how far to run with one of -g N and --until G");
  }
  Control control = control_of(arguments);
  std::ignore = checkpoint_interval(arguments);
  const WriteOptions writing = write_options_of(arguments);
  check_output_options(arguments);

  Document document = load_pattern(arguments, arguments.operands[0]);
  Pattern& pattern = document.pattern;
  pattern.rule().check_runs();
  if (const auto output = arguments.get("--output")) check_can_save(pattern, *output, writing);
  warn(arguments, warnings_for_running(pattern));
  const Integer target = target_of(arguments, pattern);
  const Integer start = pattern.generation();
  const Integer generations = target - start;
  Exit ran = Exit::done;
  if (generations < 0) {
    check_applies(arguments, {"--checkpoint"}, false, "a run forwards");
    control.interrupt = &catch_interrupts();
    pattern = rewind(pattern, -generations, control).value_or(pattern);
  } else if (arguments.has("--checkpoint")) {
    ran = advance_with_checkpoints(arguments, document, generations, control);
  } else {
    Progress progress(arguments, "generations", generations, pattern.universe());
    control = progress.watch(control);
    pattern = pattern.advance(generations, control);
  }

  // A run that failed on the way has its checkpoint, and no result to put in place of an older one.
  const bool finished = pattern.generation() == target;
  if (ran != Exit::done && !finished && !control.should_stop()) return ran;
  const Exit failure = std::max(ran, deliver(arguments, document, start, finished));
  if (failure != Exit::done || finished) return failure;
  note_stop(control, pattern.generation(), target);
  return exit_for_stop(control);
}

}  // namespace

Command run_command() {
  return {
      "run",
      "Advance a pattern by any number of generations",
      pattern_operand,
      with_input_options(
          {{"-g,--generations", "N",
            "Advance by N generations; a negative N rewinds ships and oscillators"},
           {"--until", "G", "Advance to generation G, by the file's own count"},
           {"-o,--output", "FILE", "Save the result; - is standard output"},
           format_option,
           {"--checkpoint", "FILE", "Save progress in this file, and resume from it if it exists"},
           {"--checkpoint-every", "SECONDS", "How often to save the checkpoint (default: 60)"},
           timeout_option,
           json_option}),
      R"(
  hashlife run gosper-glider-gun -g 1e9
  hashlife run acorn --until 5206 -o ash.rle
  hashlife run breeder.mc -g 2^100 --memory 4G --timeout 600 -o later.mc.gz
  hashlife run glider -g -1e30
  hashlife run ark2 -g 1e7 --checkpoint ark2.mc
  hashlife run 'b2o$2o$bo!' --rule HighLife --torus 64x64 -g 1e18 --json)",
      run};
}

}  // namespace hashlife::cli
