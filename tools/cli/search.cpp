#include "report/search.hpp"

#include <fstream>
#include <set>

#include "base/strings.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "hashlife/error.hpp"
#include "report/hits_file.hpp"
#include "report/paths.hpp"
#include "report/rule_search.hpp"
#include "report/search_patterns.hpp"

namespace hashlife::cli {
namespace {

using SearchKind = SearchSettings::Kind;

SearchKind search_kind_of(const Arguments& arguments) {
  std::vector<SearchKind> kinds;
  for (const auto& [key, kind] : {std::pair{"--soups", SearchKind::soups},
                                  {"--polyominoes", SearchKind::polyominoes},
                                  {"--polyplets", SearchKind::polyplets},
                                  {"--box", SearchKind::box},
                                  {"--from", SearchKind::file},
                                  {"--collide", SearchKind::collisions},
                                  {"--perturb", SearchKind::perturbations}}) {
    if (arguments.has(key)) kinds.push_back(kind);
  }
  if (kinds.size() != 1) {
    throw InputError(
        "say what to search with one of --soups, --polyominoes, --polyplets, --box, --from, "
        "--collide, --perturb and --vary-rule");
  }
  const SearchKind kind = kinds.front();
  check_applies(arguments, {"--seed", "--size", "--density", "--symmetry", "--catagolue"},
                kind == SearchKind::soups, "--soups");
  check_applies(arguments, {"--size", "--density", "--symmetry"}, !arguments.has("--catagolue"),
                "soups that are not Catagolue's");
  check_applies(arguments, {"--cells", "--margin", "--diverging"},
                kind == SearchKind::perturbations, "--perturb");
  check_applies(arguments, {"--window"}, arguments.operands.size() == 2,
                "three patterns to collide");
  check_applies(arguments, {"--between", "--sample", "--isotropic"}, false, "--vary-rule");
  if (kind == SearchKind::collisions && arguments.operands.empty()) {
    refuse_option("--collide", "it takes two patterns or three");
  }
  if (kind != SearchKind::collisions && !arguments.operands.empty()) {
    throw InputError(quote(arguments.operands.front()) +
                     " was not expected; a file of patterns goes after --from");
  }
  for (const char* const key : {"--catagolue", "--containing"}) {
    if (arguments.get(key) == "") refuse_option(key, "it cannot be empty");
  }
  return kind;
}

SearchSettings search_settings_of(const Arguments& arguments) {
  const auto small = [&](std::string_view key, int least, int most, int otherwise) {
    return static_cast<int>(bounded_option(arguments, key, least, most).value_or(otherwise));
  };
  SearchSettings settings;
  settings.kind = search_kind_of(arguments);
  settings.rule = rule_of(arguments);
  settings.seed = arguments.get("--seed").value_or("");
  settings.soups = bounded_option(arguments, "--soups", 1, std::int64_t{1} << 50).value_or(0);
  const char* const size_key = settings.kind == SearchKind::box ? "--box" : "--size";
  const auto [width, height] = parse_size(arguments.get(size_key).value_or("16"), size_key);
  settings.width = static_cast<int>(std::min<std::int64_t>(width, 1 << 20));
  settings.height = static_cast<int>(std::min<std::int64_t>(height, 1 << 20));
  settings.density = number_option(arguments, "--density").value_or(settings.density);
  settings.symmetry = arguments.get("--symmetry").value_or(settings.symmetry);
  settings.catagolue = arguments.get("--catagolue").value_or("");
  settings.cells = small("--polyominoes", 1, 24, small("--polyplets", 1, 24, 0));
  if (settings.kind == SearchKind::perturbations) settings.cells = small("--cells", 1, 8, 1);
  settings.margin = small("--margin", 0, 1000, settings.margin);
  settings.diverging = arguments.has("--diverging");
  settings.window = small("--window", 0, 256, settings.window);
  settings.top = small("--top", 1, 10'000, settings.top);
  settings.file = arguments.get("--from").value_or("");
  settings.reading = read_options_of(arguments);
  if (arguments.has("--collide") || arguments.has("--perturb")) {
    std::vector<std::variant<Pattern, std::string>> given{
        arguments.get(arguments.has("--collide") ? "--collide" : "--perturb").value_or("")};
    given.insert(given.end(), arguments.operands.begin(), arguments.operands.end());
    report::set_search_patterns(settings, given, [&](const std::string& source) {
      return load_pattern(arguments, source).pattern;
    });
  }
  settings.min_lifespan = bounded_option(arguments, "--min-lifespan", 0, std::int64_t{1} << 60);
  settings.containing = arguments.get("--containing").value_or("");
  if (arguments.has("--output") && settings.containing.empty()) {
    settings.min_lifespan = settings.min_lifespan.value_or(0);
  }
  return settings;
}

/// The file for hits, which is "-" for standard output by either of its names.
std::optional<std::string> hits_path(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.get("--output");
  return report::is_standard_output(path) ? "-" : path;
}

std::vector<std::string> search_inputs(const Arguments& arguments) {
  std::vector<std::string> inputs = arguments.operands;
  for (const char* const key : {"--from", "--database", "--perturb", "--collide", "--vary-rule"}) {
    if (const auto input = arguments.get(key)) inputs.push_back(*input);
  }
  return inputs;
}

/// Each hit can be read as soon as it is written.
std::function<void(const std::string&)> hit_writer(const std::string& path) {
  if (path == "-") return print;
  const auto file = std::make_shared<std::ofstream>(path, std::ios::binary);
  auto write = [file, path](const std::string& rle) {
    if (!(*file << rle << std::flush)) {
      throw OutputError(path + ": " + std::generic_category().message(errno));
    }
  };
  write("");
  return write;
}

SearchObserver search_observer(const Arguments& arguments) {
  const std::string file = arguments.get("--from").value_or("");
  const std::string source = (file == "-" ? "standard input" : file) + ": ";
  const std::optional<std::string> output = hits_path(arguments);
  return {output ? hit_writer(*output) : nullptr,
          [source](const std::string& error) {
            print_note("hashlife: " + printable(source + error) + "\n");
          },
          [source, &arguments](const std::string& text) { warn(arguments, {source + text}); }};
}

std::string search_report(const Arguments& arguments, const SearchLedger& ledger) {
  if (arguments.has("--json")) return report::json_line(report::search_json(ledger));
  const std::string text = report::search_text(ledger);
  std::string safe;
  for (const std::string_view line : split(text, '\n')) safe += printable(line) + '\n';
  safe.pop_back();
  return safe;
}

std::string unit_of_work(SearchKind kind) {
  if (kind == SearchKind::soups) return "soups";
  const bool single = kind == SearchKind::file || kind == SearchKind::collisions ||
                      kind == SearchKind::perturbations;
  return single ? "patterns" : "parts";
}

RuleSearchSettings rule_search_settings_of(const Arguments& arguments) {
  const std::set<std::string_view> own{"--vary-rule", "--between", "--sample",       "--isotropic",
                                       "--seed",      "--top",     "--min-lifespan", "--containing",
                                       "--output",    "--threads", "--memory",       "--timeout",
                                       "--json",      "--quiet"};
  for (const auto& [key, value] : arguments.options) {
    if (!own.contains(key)) refuse_option(key, "it cannot go with --vary-rule");
  }
  check_applies(arguments, {"--seed"}, arguments.has("--sample"), "--soups or --sample");
  if (!arguments.has("--between") || arguments.operands.size() != 1) {
    refuse_option("--vary-rule", "say which rules with --between LEAST GREATEST");
  }
  RuleSearchSettings settings{Rule(arguments.get("--between").value_or("")),
                              Rule(arguments.operands[0])};
  settings.isotropic = arguments.has("--isotropic");
  settings.sample = bounded_option(arguments, "--sample", 1, 1 << 24);
  settings.seed = arguments.get("--seed").value_or("");
  settings.top =
      static_cast<int>(bounded_option(arguments, "--top", 1, 10'000).value_or(settings.top));
  settings.min_lifespan = bounded_option(arguments, "--min-lifespan", 0, std::int64_t{1} << 60);
  settings.containing = arguments.get("--containing").value_or("");
  if (arguments.has("--output") && settings.containing.empty()) {
    settings.min_lifespan = settings.min_lifespan.value_or(0);
  }
  return settings;
}

Exit run_rule_search(const Arguments& arguments) {
  Control control = control_of(arguments);
  const RuleSearchSettings settings = rule_search_settings_of(arguments);
  const Pattern pattern =
      load_pattern(arguments, arguments.get("--vary-rule").value_or("")).pattern;
  const std::optional<std::string> output = hits_path(arguments);
  if (output && output != "-") report::check_hits_file(*output, search_inputs(arguments));
  control.interrupt = &catch_interrupts();
  // Bad settings must show before an old file of hits is lost.
  const std::atomic<bool> at_once = true;
  std::ignore = search_rules(pattern, settings, nullptr, resources_of(arguments), {&at_once});
  const RuleSearchResults found = search_rules(
      pattern, settings, output ? hit_writer(*output) : nullptr, resources_of(arguments),
      Progress(arguments, "rules", 0, std::nullopt, output == "-").watch(control));
  const std::string text = arguments.has("--json") ? report::json_line(report::to_json(found))
                                                   : report::rule_search_text(found, settings.top);
  if (output != "-") {
    print(text);
  } else if (arguments.has("--json") || !arguments.has("--quiet")) {
    print_note(text);
  }
  return found.complete ? Exit::done : exit_for_stop(control);
}

Exit run_search(const Arguments& arguments) {
  if (arguments.has("--vary-rule")) return run_rule_search(arguments);
  Control control = control_of(arguments);
  const SearchSettings settings = search_settings_of(arguments);
  const Resources resources = resources_of(arguments);
  const std::optional<std::string> output = hits_path(arguments);
  if (output && output != "-") report::check_hits_file(*output, search_inputs(arguments));
  const std::optional<std::string> database = arguments.get("--database");
  if (database && settings.file == "-") {
    warn(arguments, {"a pipe cannot be resumed, unless it gives the same patterns from the start"});
  }
  control.interrupt = &catch_interrupts();
  SearchLedger ledger(settings, database, control, resources.memory_bytes);
  const Exit code = reporting_errors([&] {
    if (control.should_stop()) return ledger.is_complete() ? Exit::done : exit_for_stop(control);
    ledger.observe(search_observer(arguments));
    Progress progress(arguments, unit_of_work(settings.kind), ledger.work_in_all(), std::nullopt,
                      output == "-");
    if (ledger.work_in_all() > 0) progress.expect_steady_rate();
    control = progress.watch(control);
    try {
      const bool finished = search(ledger, resources, control);
      ledger.stop_observing();
      return finished ? Exit::done : exit_for_stop(control);
    } catch (const MemoryError&) {
      ledger.stop_observing();  // The hits that were counted are still written.
      throw;
    }
  });
  if (output != "-") {
    print(search_report(arguments, ledger));
  } else if (arguments.has("--json") || !arguments.has("--quiet")) {
    print_note(search_report(arguments, ledger));
  }
  return ledger.results().rejected.count > 0 && code != Exit::interrupted ? Exit::bad_input : code;
}

}  // namespace

Command search_command() {
  return {
      "search",
      "Run many soups, collisions or other patterns, and list what they leave",
      Operand{"B", "The other patterns of --collide, or the greatest rule of --between",
              Operand::Count::any},
      {{"--soups", "N", "Search this many soups, which are random patterns"},
       {"--seed", "TEXT",
        "The same text always gives the same soups, as in apgsearch (default: empty)"},
       {"--size", "WxH", "The soups' size (default: 16x16)"},
       {"--density", "P", "Their share of live cells (default: 0.5)"},
       {"--symmetry", "GROUP", "C1, C2, C4, D2, D2_x, D4, D4_x or D8 (default: C1)",
        "C1 C2 C4 D2 D2_x D4 D4_x D8"},
       {"--catagolue", "SYMMETRY", "Or make Catagolue's own soups, such as C1, D8_1 or 8x32",
        "C1 C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1 D4_x4 D8_1 D8_4 "
        "8x32 4x64 2x128 1x256"},
       {"--polyominoes", "N", "Or search every pattern of N cells joined by their edges"},
       {"--polyplets", "N", "Or every pattern of N cells joined by edges or corners"},
       {"--box", "WxH", "Or every pattern that fits this box"},
       {"--from", "FILE", "Or the patterns of a file, or of - for standard input"},
       {"--collide", "A", "Or every collision of the objects A and B, or of three"},
       {"--window", "N",
        "A third object arrives within N generations of the first two (default: 4)"},
       {"--perturb", "PATTERN", "Or every small change to a pattern"},
       {"--cells", "K", "The most cells that a change has (default: 1)"},
       {"--margin", "N", "How far outside the pattern's box they may lie (default: 2)"},
       {"--diverging", "", "Leave out changes that soon become the original again"},
       {"--vary-rule", "PATTERN", "Or one pattern in every rule of a range"},
       {"--between", "LEAST", "That range of rules, written --between LEAST GREATEST"},
       {"--isotropic", "", "Include isotropic rules even if both ends of the range are totalistic"},
       {"--sample", "N", "Try only N of the rules, chosen at random by --seed"},
       {"--min-lifespan", "N", "Count a pattern as a hit if it lives at least this long"},
       {"--containing", "APGCODE",
        "Count it as a hit if it leaves this object, or one of a family such as xp15"},
       {"-o,--output", "FILE", "Write each hit as RLE when it is found; - is standard output"},
       {"--top", "N", "The length of each list of records (default: 10)"},
       {"--database", "FILE", "Keep the results in SQLite, and resume from there"},
       rule_option,
       torus_option,
       threads_option,
       memory_option,
       timeout_option,
       json_option,
       quiet_option},
      R"(
  hashlife search --seed example --soups 20000
  hashlife search --seed night --soups 1e8 --database night.db
  hashlife search --catagolue D8_1 --seed k_abc --soups 1e5 --containing xp15 -o hits.rle
  hashlife search --collide glider block
  hashlife search --perturb r-pentomino --cells 2 --diverging
  hashlife search --vary-rule r-pentomino --between B3/S23 B3678/S23678
  hashlife search --polyominoes 7 --min-lifespan 1000 -o - | hashlife search --from -
  hashlife analyse soup:example123)",
      run_search};
}

}  // namespace hashlife::cli
