#include "report/search.hpp"

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

SearchSettings search_settings_of(const Arguments& arguments) {
  using Kind = SearchSettings::Kind;
  SearchSettings settings;
  int kinds = 0;
  for (const auto& [key, kind] : {std::pair{"--soups", Kind::soups},
                                  {"--polyominoes", Kind::polyominoes},
                                  {"--polyplets", Kind::polyplets},
                                  {"--box", Kind::box}}) {
    if (!arguments.has(key)) continue;
    ++kinds;
    settings.kind = kind;
    if (kind == Kind::polyominoes || kind == Kind::polyplets) {
      settings.cells = static_cast<int>(bounded_option(arguments, key, 1, 24).value_or(0));
    }
  }
  if (kinds != 1) {
    throw InputError(
        "say what to search with one of --soups, --polyominoes, --polyplets and --box");
  }
  check_applies(arguments, {"--seed", "--size", "--density", "--symmetry"},
                settings.kind == Kind::soups, "--soups");
  settings.rule = rule_of(arguments);
  settings.seed = arguments.get("--seed").value_or("");
  settings.soups = bounded_option(arguments, "--soups", 1, std::int64_t{1} << 50).value_or(0);
  const char* const size_key = settings.kind == Kind::box ? "--box" : "--size";
  const auto [width, height] = parse_size(arguments.get(size_key).value_or("16"), size_key);
  settings.width = static_cast<int>(std::min<std::int64_t>(width, 1 << 20));
  settings.height = static_cast<int>(std::min<std::int64_t>(height, 1 << 20));
  settings.density = number_option(arguments, "--density").value_or(settings.density);
  settings.symmetry = arguments.get("--symmetry").value_or(settings.symmetry);
  settings.top =
      static_cast<int>(bounded_option(arguments, "--top", 1, 10'000).value_or(settings.top));
  return settings;
}

Exit run_search(const Arguments& arguments) {
  const SearchSettings settings = search_settings_of(arguments);
  const unsigned threads = resources_of(arguments).threads;
  Control control = control_of(arguments);
  SearchLedger ledger(settings, arguments.get("--database"));
  const Exit code = reporting_errors([&] {
    Progress progress(arguments, settings.kind == SearchSettings::Kind::soups ? "soups" : "parts",
                      ledger.work_in_all());
    progress.expect_steady_rate();
    control = progress.watch(control);
    return search(ledger, threads, control) ? Exit::done : exit_for_stop(control);
  });
  print(arguments.has("--json") ? report::json_line(report::search_json(ledger))
                                : report::search_text(ledger));
  return code;
}

}  // namespace

Command search_command() {
  return {"search",
          "Take a census of many soups or of all small patterns, with the longest lives",
          std::nullopt,
          {{"--soups", "N", "Search this many random soups"},
           {"--seed", "TEXT", "Soup i is apgsearch's for TEXT followed by i (default: empty)"},
           {"--size", "WxH", "The soups' size (default: 16x16)"},
           {"--density", "P", "Their share of live cells (default: 0.5)"},
           {"--symmetry", "GROUP", "C1, C2, C4, D2, D2_x, D4, D4_x or D8 (default: C1)",
            "C1 C2 C4 D2 D2_x D4 D4_x D8"},
           {"--polyominoes", "N", "Or search every polyomino of N cells"},
           {"--polyplets", "N", "Or every polyplet of N cells"},
           {"--box", "WxH", "Or every pattern that fits this box"},
           {"--top", "N", "The length of each list of records (default: 10)"},
           {"--database", "FILE", "Keep the results in SQLite, and resume from there"},
           rule_option,
           torus_option,
           threads_option,
           timeout_option,
           json_option,
           quiet_option},
          R"(
  hashlife search --seed example --soups 20000
  hashlife search --seed night --soups 1e8 --database night.db
  hashlife search --polyominoes 7
  hashlife analyse soup:example123)",
          run_search};
}

}  // namespace hashlife::cli
