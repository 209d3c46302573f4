#include "analysis/on_grid.hpp"
#include "analysis/on_plane.hpp"
#include "analysis/periodic.hpp"
#include "base/clock.hpp"
#include "base/numbers.hpp"
#include "hashlife/analysis.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

void decide(Analysis& analysis, const Pattern& pattern, const AnalysisOptions& options,
            const Control& control) {
  const Time limit = narrow(std::min<Integer>(options.max_generations, max_time));
  Snapshots snapshots(pattern, control);
  ObjectRecogniser recogniser(pattern.rule(), pattern.generation() % 2 != 0,
                              [&] { snapshots.check_stop(); });
  const std::optional<Motion> claimed =
      options.period ? snapshots.motion_within(pattern, *options.period) : std::nullopt;
  if (options.period && !claimed) {
    throw InputError("the pattern does not repeat after " + options.period->str() + " generations");
  }
  if (const std::optional<Grid>& grid = pattern.rule().grid()) {
    analyse_on_grid(analysis, *grid, limit, snapshots, control);
  } else if (claimed) {
    PlaneAnalyser(analysis, recogniser, snapshots, limit, control).run_periodic(*claimed);
    analysis.generations_examined = *options.period;
  } else {
    PlaneAnalyser(analysis, recogniser, snapshots, limit, control).run();
  }
  if (analysis.periodic) describe_periodic(*analysis.periodic, recogniser, snapshots);
  if (analysis.verdict == Verdict::undecided) {
    analysis.reason = "the generation limit was reached" +
                      (analysis.reason.empty() ? "" : "; " + analysis.reason);
  }
}

}  // namespace

Analysis analyse(const Pattern& pattern, const AnalysisOptions& options, const Control& control) {
  if (options.max_generations < 0 || options.period.value_or(1) < 1) {
    throw InputError("a generation limit cannot be negative, and a period must be positive");
  }
  Control timed = control;
  if (!timed.deadline) {
    const auto wait =
        std::min<std::chrono::duration<double>>(options.timeout, std::chrono::years(100));
    timed.deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(wait);
  }
  Analysis analysis;
  analysis.initial_population = pattern.population();
  analysis.initial_bounding_box = pattern.bounding_box();
  analysis.peak = Peak{analysis.initial_population, 0, true};
  try {
    decide(analysis, pattern, options, timed);
  } catch (const Stopped&) {
    analysis.reason = timed.interrupted() ? "it was interrupted" : "the time limit was reached";
  } catch (const MemoryError&) {
    analysis.reason = "the memory limit was reached";
  }
  // A verdict stands even if the stop cut its description short.
  if (analysis.verdict != Verdict::undecided) analysis.reason.clear();
  if (analysis.verdict == Verdict::grows) analysis.peak.reset();
  return analysis;
}

}  // namespace hashlife
