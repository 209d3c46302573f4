#include <filesystem>
#include <map>

#include "base/thread_pool.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "cli/watchdog.hpp"
#include "hashlife/certificate.hpp"
#include "hashlife/error.hpp"
#include "hashlife/files.hpp"
#include "hashlife/infobox.hpp"
#include "hashlife/limits.hpp"
#include "report/analysis_text.hpp"
#include "report/json.hpp"
#include "report/page.hpp"
#include "report/plot.hpp"
#include "report/table.hpp"

namespace hashlife::cli {
namespace {

enum class Layout : std::uint8_t { report, table, csv, json, infobox };

/// What is known of a pattern if its analysis has to be abandoned.
Analysis unfinished(const Pattern& pattern) {
  Analysis analysis;
  analysis.initial_population = pattern.population();
  analysis.initial_bounding_box = pattern.bounding_box();
  analysis.reason = "it was stopped by the time limit or an interrupt";
  return analysis;
}

/// Analyses patterns and prints what became of them.
class Analyst {
 public:
  struct Outcome {
    std::string source;
    std::string text;
    std::vector<std::string> warnings;
    std::exception_ptr failure;
    bool undecided = false;
  };

  Analyst(const Arguments& arguments, bool batch)
      : arguments_(arguments),
        reading_(read_options_of(arguments)),
        plot_path_(plot_option(arguments)),
        page_path_(side_file_option(arguments, "--report")),
        certificate_path_(side_file_option(arguments, "--certificate")),
        layout_(batch ? Layout::table : Layout::report) {
    if (arguments.has("--csv") && arguments.has("--json")) {
      refuse_option("--csv", "it cannot go with --json");
    }
    if (arguments.has("--csv")) layout_ = Layout::csv;
    if (arguments.has("--json")) layout_ = Layout::json;
    if (arguments.has("--infobox")) {
      if (layout_ == Layout::csv || layout_ == Layout::json) {
        refuse_option("--infobox", "it cannot go with --json or --csv");
      }
      layout_ = Layout::infobox;
    }
    check_applies(arguments, {"--plot", "--report", "--certificate"}, !batch,
                  "one pattern at a time");
    check_applies(arguments, {"--log"}, plot_path_ || page_path_, "--plot or --report");
    options_.mcps = report::mcps_effort_named(
        arguments.get("--mcps").value_or(arguments.has("--infobox") ? "thorough" : "quick"));
    options_.keep_claim = certificate_path_.has_value();
    options_.effort =
        static_cast<int>(bounded_option(arguments, "--effort", 1, 1'000'000).value_or(1));
    options_.period = count_option(arguments, "--period");
    options_.max_generations =
        count_option(arguments, "--max-generations").value_or(options_.max_generations);
  }

  [[nodiscard]] std::string header() const {
    if (layout_ == Layout::csv) return report::csv_header();
    return layout_ == Layout::table ? report::table_header() : "";
  }

  /// Any thread may call it. It throws what reading the pattern throws. Only a pattern that is not
  /// one of a batch has a `progress`, and may end the program by overrunning its time.
  [[nodiscard]] Outcome examine(const Source& source, const Universe& universe, Control control,
                                Progress* progress) const {
    control.interrupt = &catch_interrupts();
    if (progress != nullptr) set_watchdog(control.deadline);
    const Document document = [&] {
      const Limits limits(control);
      return source.read(universe, reading_);
    }();
    if (certificate_path_) check_can_certify(document.pattern);
    std::optional<LastWords> last_words;
    if (progress != nullptr) {
      last_words.emplace(header() + describe(unfinished(document.pattern), source.name, document));
    }
    const Analysis analysis = analyse(document.pattern, options_,
                                      progress != nullptr ? progress->watch(control) : control);
    std::string text = describe(analysis, source.name, document);
    if (progress != nullptr) last_words.emplace(header() + text);
    Outcome outcome{source.name, std::move(text), document.warnings, nullptr,
                    analysis.verdict == Verdict::undecided};
    const auto attempt = [&](const auto& write) {
      try {
        write();
      } catch (const Error&) {
        outcome.failure = std::current_exception();  // The verdict is still printed.
      }
    };
    if (certificate_path_ && outcome.undecided) {
      outcome.warnings.emplace_back("there is no certificate, since the pattern is undecided");
    } else if (certificate_path_) {
      attempt([&] { write_file(*certificate_path_, certificate(analysis)); });
    }
    attempt([&] { write_pictures(document, analysis, title_of(document, source.name), control); });
    return outcome;
  }

  [[nodiscard]] Exit show(const Outcome& outcome) const {
    warn(arguments_, outcome.warnings);
    print(outcome.failure && outcome.text.empty() ? error_row(outcome) : outcome.text);
    if (!outcome.failure) return outcome.undecided ? Exit::limited : Exit::done;
    return reporting_errors([&]() -> Exit { std::rethrow_exception(outcome.failure); });
  }

 private:
  [[nodiscard]] std::string error_row(const Outcome& outcome) const try {
    std::rethrow_exception(outcome.failure);
  } catch (const std::exception& error) {
    if (layout_ == Layout::json) {
      return report::json_line({{"source", outcome.source}, {"error", error.what()}});
    }
    if (layout_ == Layout::csv) return report::csv_error_row(outcome.source, error.what());
    return layout_ == Layout::table ? report::table_error_row(printable(outcome.source)) : "";
  }

  void write_pictures(const Document& document, const Analysis& analysis, const std::string& title,
                      Control control) const {
    if (!plot_path_ && !page_path_) return;
    // These run the pattern again, and get a moment for that even if the analysis used all its
    // time.
    control.deadline = control.deadline
                           ? *control.deadline + std::chrono::milliseconds(700)
                           : std::chrono::steady_clock::now() + std::chrono::minutes(2);
    const std::string plot =
        report::plot_of(document.pattern, analysis, title, arguments_.has("--log"), control);
    if (plot_path_) write_file(*plot_path_, plot);
    if (page_path_) {
      write_file(*page_path_, report::html_report(document, analysis, title, plot, control));
    }
  }

  [[nodiscard]] std::string describe(const Analysis& analysis, const std::string& source,
                                     const Document& document) const {
    const Rule& rule = document.pattern.rule();
    switch (layout_) {
      case Layout::json: {
        report::Json json{{"source", source},
                          {"name", report::text_or_null(document.metadata.name)}};
        json.update(report::to_json(analysis, source, rule));
        return report::json_line(json);
      }
      case Layout::csv: return report::csv_row(analysis, source, document.metadata.name, rule);
      case Layout::table: return report::table_row(analysis, printable(source));
      case Layout::infobox: return infobox(analysis, rule, document.metadata);
      case Layout::report: break;
    }
    return report::full_report(analysis, source == "-" ? "The pattern" : printable(source), rule);
  }

  const Arguments& arguments_;
  ReadOptions reading_;
  std::optional<std::string> plot_path_;
  std::optional<std::string> page_path_;
  std::optional<std::string> certificate_path_;
  AnalysisOptions options_;
  Layout layout_;
};

/// Bad input outranks a failure, which outranks an undecided pattern.
Exit worse(Exit a, Exit b) {
  constexpr std::array order{Exit::done, Exit::interrupted, Exit::limited, Exit::failed,
                             Exit::bad_input};
  return std::ranges::find(order, a) < std::ranges::find(order, b) ? b : a;
}

/// Each thread takes one pattern at a time, with an equal share of the memory.
Exit analyse_batch(const Arguments& arguments, const Analyst& analyst,
                   const std::vector<Source>& sources) {
  const Resources all = resources_of(arguments).resolved();
  const std::size_t threads = std::min<std::size_t>(all.threads, sources.size());
  const Resources each{all.memory_bytes / threads, static_cast<unsigned>(all.threads / threads),
                       all.method};
  const std::atomic<bool>& interrupted = catch_interrupts();
  Progress progress(arguments, "patterns", sources.size(), std::nullopt, true);
  std::size_t started = 0;
  std::size_t shown = 0;
  std::map<std::size_t, Analyst::Outcome> waiting;  // Behind a slower pattern.
  Exit worst = Exit::done;
  ThreadPool(static_cast<unsigned>(threads))
      .run_tasks(
          [&] {
            return started < sources.size() && !interrupted ? std::optional(started++)
                                                            : std::nullopt;
          },
          [&](std::size_t number) -> Analyst::Outcome {
            try {
              return analyst.examine(sources[number], Universe(each), control_of(arguments),
                                     nullptr);
            } catch (const std::exception&) {
              return {sources[number].name, "", {}, std::current_exception()};
            }
          },
          [&](std::size_t number, Analyst::Outcome outcome) {
            waiting.emplace(number, std::move(outcome));
            for (; waiting.contains(shown); waiting.erase(shown++)) {
              worst = worse(worst, analyst.show(waiting.at(shown)));
            }
            progress.set(shown);
          });
  return interrupted ? Exit::interrupted : worst;
}

Exit run_analysis(const Arguments& arguments) {
  set_watchdog(std::nullopt);  // Each pattern has a time limit of its own.
  const Control from_the_start = control_of(arguments);
  std::vector<Source> sources;
  bool batch = false;
  for (const std::string& operand : arguments.operands) {
    std::error_code ignored;
    batch = batch || std::filesystem::is_directory(operand, ignored);
    std::ranges::move(sources_in(operand), std::back_inserter(sources));
  }
  if (sources.empty()) refuse_option(arguments.operands.front(), "there are no files in it");
  batch = batch || sources.size() > 1;
  const Analyst analyst(arguments, batch);
  if (batch) {
    print(analyst.header());
    return analyse_batch(arguments, analyst, sources);
  }
  const Universe universe(resources_of(arguments));
  const Analyst::Outcome outcome = [&] {
    Progress progress(arguments, "generations", 0, universe);
    // Time spent waiting for another program's output does not count.
    const bool piped = arguments.operands.front() == "-";
    return analyst.examine(sources.front(), universe,
                           piped ? control_of(arguments) : from_the_start, &progress);
  }();
  print(analyst.header());
  const Exit code = analyst.show(outcome);
  return catch_interrupts() ? Exit::interrupted : code;
}

}  // namespace

Command analyse_command() {
  return {"analyse",
          "Find out whether a pattern settles, dies or grows, and prove it",
          Operand{"PATTERN", "One or more patterns, or folders, zips or files that hold many",
                  Operand::Count::many},
          with_input_options(
              {{"--max-generations", "N", "Look no further than this generation"},
               {"--timeout", "SECONDS", "Give up on a pattern after this long (default: 100)"},
               {"--period", "N",
                "Check that the pattern repeats after N generations, and find its least period"},
               {"--effort", "N",
                "Look N times as long for a law of growth that has no proof (default: 1)"},
               {"--plot", "FILE", "Plot the population as SVG"},
               {"--log", "", "Give the plot logarithmic axes"},
               {"--report", "FILE", "Save the report, with pictures, as one HTML page"},
               {"--certificate", "FILE", "Save the proof, so that hashlife-check can check it"},
               {"--mcps", "EFFORT",
                "Effort for the minimum covering polyplet size: none, quick (default) or thorough",
                "none quick thorough"},
               {"--infobox", "", "Print the pattern's infobox, to paste into LifeWiki"},
               json_option,
               {"--csv", "", "Print CSV, one row for each pattern"}}),
          R"(
  hashlife analyse r-pentomino
  hashlife analyse gosper-glider-gun --json
  hashlife analyse acorn --plot acorn.svg --report acorn.html
  hashlife analyse acorn --certificate acorn.json
  hashlife analyse pulsar --infobox
  hashlife analyse soups/ --csv > fates.csv
  hashlife analyse demonoid.mc.gz --period 2^21)",
          run_analysis,
          "analyze"};
}

}  // namespace hashlife::cli
