#include "cli/listing.hpp"

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "report/paths.hpp"

namespace hashlife::cli {

void check_output_options(const Arguments& arguments) {
  check_applies(arguments, {"--format"}, arguments.has("--output"), "-o FILE or -o -");
  if (const auto output = arguments.get("--output")) {
    check_can_save(*output, write_options_of(arguments));
  }
}

bool advance_to_look(const Arguments& arguments, Document& document, Control& control) {
  control.interrupt = &catch_interrupts();
  const Integer generations = count_option(arguments, "--generations").value_or(0);
  if (generations == 0) return true;
  Pattern& pattern = document.pattern;
  const Integer target = pattern.generation() + generations;
  {
    Progress progress(arguments, "generations", generations, pattern.universe());
    pattern = pattern.advance(generations, progress.watch(control));
  }
  if (pattern.generation() != target) note_stop(control, pattern.generation(), target);
  return pattern.generation() == target;
}

Pattern load_piece(const Arguments& arguments, const Universe& universe, const std::string& source,
                   const std::optional<Rule>& rule) {
  ReadOptions options;
  options.rule = rule;
  options.rule_folders = read_options_of(arguments).rule_folders;
  options.lenient = arguments.has("--lenient");
  const Document document = load(universe, source, options);
  warn(arguments, document.warnings);
  return document.pattern;
}

void save_output(const Arguments& arguments, const Pattern& pattern, const Document& document) {
  warn(arguments, save(pattern, arguments.get("--output").value_or("-"),
                       {write_options_of(arguments).format, document.metadata}));
}

Exit note_cut_short(const Arguments& arguments, const Control& control) {
  print_note(std::string("hashlife: ") + (control.interrupted() ? "interrupted" : "out of time") +
             " before the end" + (arguments.has("--output") ? "; nothing was saved\n" : "\n"));
  return exit_for_stop(control);
}

ListPrinter::ListPrinter(const Arguments& arguments)
    : silent_(report::is_standard_output(arguments.get("--output"))) {}

void ListPrinter::add(const std::string& text) {
  if (silent_) return;
  pending_ += text;
  if (std::chrono::steady_clock::now() - printed_ >= std::chrono::milliseconds(20)) flush();
}

void ListPrinter::flush() {
  print(std::exchange(pending_, ""));
  printed_ = std::chrono::steady_clock::now();
}

}  // namespace hashlife::cli
