#include "hashlife/series.hpp"

#include "cli/console.hpp"
#include "cli/listing.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "hashlife/files.hpp"
#include "report/json.hpp"
#include "report/plot.hpp"

namespace hashlife::cli {
namespace {

std::string digits(const Integer& number) {
  // Boost's own conversion is several times slower than stepping a generation.
  const bool small = number.backend().size() == 1 && abs(number) < std::int64_t{1} << 62;
  return small ? std::to_string(number.convert_to<std::int64_t>()) : number.str();
}

/// CSV has a column for the pattern's own count only where that differs.
std::string own_heading(const Integer& start) {
  return start == 0 ? "\n" : ",absolute_generation\n";
}

std::string own_column(const Integer& start, const Integer& generation) {
  return start == 0 ? "\n" : ',' + digits(start + generation) + '\n';
}

std::string sample_line(const Sample& sample, const Integer& start, bool json) {
  if (json) {
    return report::json_line({{"generation", report::to_json(sample.generation)},
                              {"population", report::to_json(sample.population)},
                              {"bounding_box", report::to_json(sample.bounding_box)},
                              {"absolute_generation", report::to_json(start + sample.generation)}});
  }
  const std::optional<Rect>& box = sample.bounding_box;
  return digits(sample.generation) + ',' + digits(sample.population) + ',' +
         (box ? digits(box->x) + ',' + digits(box->y) + ',' + digits(box->width) + ',' +
                    digits(box->height)
              : ",,0,0") +
         own_column(start, sample.generation);
}

void print_peaks(const PeakFinder& finder, const Integer& start, bool json) {
  if (!json) print("generation,population,prominence" + own_heading(start));
  for (const PopulationPeak& peak : finder.peaks()) {
    print(json ? report::json_line(
                     {{"generation", report::to_json(peak.generation)},
                      {"population", report::to_json(peak.population)},
                      {"prominence", report::to_json(peak.prominence)},
                      {"absolute_generation", report::to_json(start + peak.generation)}})
               : digits(peak.generation) + ',' + digits(peak.population) + ',' +
                     digits(peak.prominence) + own_column(start, peak.generation));
  }
}

SeriesOptions series_options_of(const Arguments& arguments) {
  const std::optional<Integer> generations = count_option(arguments, "--generations");
  if (!generations) refuse_option("-g", "say how many generations to follow");
  SeriesOptions options{*generations, count_option(arguments, "--every").value_or(1)};
  options.from = count_option(arguments, "--from").value_or(0);
  options.area = rect_option(arguments, "--area");
  if (options.every == 0) refuse_option("--every", "expected at least 1");
  if (arguments.has("--log") || arguments.has("--per-decade")) {
    if (arguments.has("--every")) refuse_option("--every", "it cannot go with --log");
    options.per_decade =
        static_cast<int>(bounded_option(arguments, "--per-decade", 1, 100'000).value_or(10));
  }
  return options;
}

Exit run_series(const Arguments& arguments) {
  const SeriesOptions options = series_options_of(arguments);
  const bool json = arguments.has("--json");
  std::optional<PeakFinder> finder;
  if (const auto count = bounded_option(arguments, "--peaks", 1, 1'000'000)) finder.emplace(*count);
  Control control = control_of(arguments);
  const std::optional<std::string> plot_path = plot_option(arguments);
  const Document document = load_pattern(arguments, arguments.operands[0]);
  const Pattern& pattern = document.pattern;
  const Integer last = options.from + options.generations;
  report::Plot plot(last, options.per_decade > 0);

  ListPrinter printer(arguments);
  std::string heading =
      json ? "" : "generation,population,x,y,width,height" + own_heading(pattern.generation());
  Integer reached;
  const auto visit = [&](const Sample& sample) {
    reached = sample.generation;
    if (plot_path) plot.add(sample);
    if (finder) {
      finder->add(sample);
      return;
    }
    printer.add(std::exchange(heading, "") + sample_line(sample, pattern.generation(), json));
    // The next of such samples may be long in coming.
    if (options.every != 1 || options.per_decade != 0) printer.flush();
  };
  const Exit code = reporting_errors([&] {
    Progress progress(arguments, "generations", options.generations, pattern.universe(), !finder);
    control = progress.watch(control);
    return series(pattern, options, visit, control) ? Exit::done : exit_for_stop(control);
  });
  if (code == Exit::bad_input) return code;  // There is no sample, and an older plot stays.
  if (finder) {
    print_peaks(*finder, pattern.generation(), json);
  } else {
    printer.add(heading);
    printer.flush();
  }
  if (plot_path) {
    // The lifespan and releases are marked if a short analysis finds them.
    const auto soon = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    const Analysis marks =
        options.area || options.from != 0
            ? Analysis()
            : analyse(pattern, {last},
                      {control.interrupt, std::min(soon, control.deadline.value_or(soon))});
    write_file(*plot_path, plot.svg(title_of(document, arguments.operands[0]), marks));
  }
  if (code == Exit::limited || code == Exit::interrupted) {
    note_stop(control, reached, last);
  }
  return code;
}

}  // namespace

Command series_command() {
  return {"series",
          "List population and bounding box by generation, as CSV",
          pattern_operand,
          with_input_options(
              {{"-g,--generations", "N", "Follow it for N generations"},
               {"--from", "N", "Start N generations later"},
               {"--area", "X,Y,W,H", "Count only the cells in this rectangle"},
               {"--every", "K", "Sample every K generations (default: 1)"},
               {"--log", "", "Space the samples logarithmically"},
               {"--per-decade", "N", "With --log, samples for each factor of ten (default: 10)"},
               {"--peaks", "N", "List only the N most prominent peaks of population"},
               {"--plot", "FILE", "Also plot the population as SVG"},
               timeout_option,
               json_option}),
          R"(
  hashlife series r-pentomino -g 1200 > population.csv
  hashlife series acorn -g 5206 --peaks 5
  hashlife series gosper-glider-gun --from 1e9 -g 30 --area 0,0,36,9
  hashlife series spacefiller -g 1e100 --log --plot growth.svg)",
          run_series};
}

}  // namespace hashlife::cli
