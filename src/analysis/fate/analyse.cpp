#include <cmath>

#include "analysis/fate/driver.hpp"
#include "analysis/fate/periodic.hpp"
#include "analysis/measures/polyplet.hpp"
#include "analysis/objects/far_object.hpp"
#include "analysis/proof/inexact.hpp"
#include "base/clock.hpp"
#include "base/limits.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "engine/pattern/working_memory.hpp"
#include "engine/rules/definition.hpp"
#include "hashlife/analysis.hpp"
#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"

namespace hashlife {
namespace {

std::optional<std::int64_t> mcps_of(const Evidence& evidence, McpsEffort effort) {
  const Pattern& start = evidence.snapshots.start();
  // A unit of the run's work takes as long as some 300 of these.
  const std::int64_t budget =
      effort == McpsEffort::thorough
          ? std::int64_t{1} << 32
          : std::min<std::int64_t>((1 << 15) + 16 * evidence.run.work(), 1 << 23);
  if (!start.rule().is_plain() || start.population() * polyplet_work_per_cell > budget ||
      !is_listable(start)) {
    return std::nullopt;
  }
  return least_covering_polyplet(cells_of(start), budget);
}

void move_places(Analysis& analysis, const Point& by) {
  const auto move = [&](Point& point) { point = {point.x + by.x, point.y + by.y}; };
  for (Ship& ship : analysis.ships) move(ship.position);
  if (std::optional<Periodic>& periodic = analysis.periodic; periodic) {
    if (std::optional<Rect>& box = periodic->envelope; box) box = moved(*box, by);
  }
  if (!analysis.growth) return;
  for (Stream& stream : analysis.growth->streams) {
    move(stream.position);
    stream.lane += lane_of(by, stream.motion);
  }
  for (GrowthSource& source : analysis.growth->sources) {
    if (source.bounding_box) source.bounding_box = moved(*source.bounding_box, by);
  }
}

void check_options(const AnalysisOptions& options) {
  if (options.max_generations < 0 || options.period.value_or(1) < 1) {
    throw InputError("a generation limit cannot be negative, and a period must be positive");
  }
  if (options.effort < 1 || options.effort > 1'000'000) {
    throw InputError("the effort is from 1 to 1,000,000");
  }
}

/// Drops what does not go with the verdict, and marks what it leaves uncertain.
void keep_to_verdict(Analysis& analysis) {
  if (analysis.verdict != Verdict::undecided) analysis.reason.clear();
  if (analysis.verdict == Verdict::grows) analysis.peak.reset();
  if (analysis.peak && !(analysis.proven && analysis.peak->exact)) mark_inexact(analysis, "peak");
  if (analysis.growth && !analysis.proven) {
    mark_inexact(analysis, "growth");
    mark_inexact(analysis, "verdict");
  }
}

}  // namespace

Control with_timeout(Control control, std::chrono::duration<double> timeout) {
  if (std::isnan(timeout.count())) throw InputError("the timeout is not a number");
  // Much more either way would overflow the clock.
  const auto wait = std::clamp<std::chrono::duration<double>>(timeout, {}, std::chrono::years(100));
  if (!control.deadline) {
    control.deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(wait);
  }
  return control;
}

Analysis analyse(const Pattern& pattern, const AnalysisOptions& options, const Control& control,
                 Work& work) {
  check_options(options);
  pattern.rule().check_runs();
  const Limits unstoppable;
  const Control timed = with_timeout(control, options.timeout);
  Analysis analysis;
  analysis.initial_population = pattern.population();
  analysis.initial_bounding_box = pattern.bounding_box();
  analysis.peak = Peak{analysis.initial_population, 0, true};

  // On the plane the work is done at the origin, so that nothing can depend on where the pattern
  // lies.
  const bool on_plane = !pattern.rule().grid();
  Rect home = on_plane ? analysis.initial_bounding_box.value_or(Rect{}) : Rect{};
  if (is_triangular(pattern.rule()) && (home.x + home.y) % 2 != 0) --home.x;
  const Analysis undecided = analysis;
  // The least is for the maps of whole-tree operations, which are not counted one by one.
  WorkingMemory memory(pattern.universe(), MemoryAccount::unlimited,
                       Access(pattern).resources().memory_bytes / 6);
  const auto attempt = [&](const Control& stop, const auto& part) {
    try {
      const Limits limits(stop, &memory);
      part();
    } catch (const Stopped&) {
      analysis.reason = timed.interrupted() ? "it was interrupted" : "the time limit was reached";
      analysis.stopped_by = timed.interrupted() ? Limit::interrupt : Limit::time;
      analysis.cut_short = analysis.verdict != Verdict::undecided;
    } catch (const MemoryError&) {
      // An answer must be the same in any memory that it fits.
      if (analysis.verdict != Verdict::undecided) analysis = undecided;
      analysis.reason = "the memory limit was reached";
      analysis.stopped_by = Limit::memory;
    }
  };
  std::optional<Evidence> evidence;
  attempt(timed, [&] {
    evidence.emplace(without_idle_marks(pattern).shift(-home.x, -home.y), options.max_generations,
                     timed);
    evidence->home = {home.x, home.y};
    evidence->keeps_claim = options.keep_claim;
    evidence->effort = options.effort;
    check_stop();
    decide(analysis, *evidence, options.period);
    if (analysis.periodic) {
      describe_periodic(*analysis.periodic, evidence->recogniser, evidence->snapshots.start());
    }
  });
  for (const McpsEffort effort : {McpsEffort::quick, McpsEffort::thorough}) {
    if (!evidence || !on_plane || analysis.mcps || effort > options.mcps) break;
    // The quick search takes milliseconds at most, so even a pattern that is out of time has it.
    attempt(effort == McpsEffort::quick ? Control{} : timed,
            [&, &seen = *evidence] { analysis.mcps = mcps_of(seen, effort); });
  }
  move_places(analysis, {home.x, home.y});
  if (evidence) {
    work = evidence->work;
    analysis.generations_examined = evidence->examined;
    if (analysis.verdict == Verdict::undecided) analysis.peak = evidence->peak();
  }

  keep_to_verdict(analysis);
  return analysis;
}

Analysis analyse(const Pattern& pattern, const AnalysisOptions& options, const Control& control) {
  Work unwanted = 0;
  return analyse(pattern, options, control, unwanted);
}

}  // namespace hashlife
