#include "search/survey/fate_finder.hpp"

#include "analysis/ash/lifespan.hpp"
#include "analysis/fate/on_plane.hpp"
#include "analysis/growth/growth_census.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/engine.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

/// What needs more than this of a universe is undecided, on any machine.
constexpr std::ptrdiff_t full_universe_bytes = std::ptrdiff_t{256} << 20;
constexpr std::ptrdiff_t least_universe_bytes = std::ptrdiff_t{1} << 20;
/// For what is not counted piece by piece: the recogniser's records, or a board's kept states.
constexpr std::ptrdiff_t uncounted_bytes = std::ptrdiff_t{7} << 20;

constexpr Time grid_generation_limit = 100'000;

}  // namespace

void refuse_for_memory() { throw MemoryError("the search does not fit in the memory limit"); }

FateFinder::FateFinder(const Rule& rule, std::size_t memory_bytes)
    : rule_(rule),
      free_bytes_(static_cast<std::ptrdiff_t>(std::min(memory_bytes, std::size_t{1} << 60))),
      recogniser_(rule, false, [this](std::ptrdiff_t bytes) { reserve(bytes); }),
      run_(recogniser_, max_time, 4096) {
  reserve(uncounted_bytes);
  if (const std::optional<Grid>& grid = rule.grid(); grid && BoardRun::suits(*grid)) {
    board_run_.emplace(recogniser_.kernel(), *grid, grid_generation_limit);
  }
}

void FateFinder::reserve(std::ptrdiff_t bytes) {
  if (bytes > free_bytes_) refuse_for_memory();
  free_bytes_ -= bytes;
}

bool FateFinder::is_cramped() const { return free_bytes_ < full_universe_bytes; }

Universe FateFinder::universe() const {
  if (free_bytes_ < least_universe_bytes) refuse_for_memory();
  return Universe({static_cast<std::size_t>(std::min(free_bytes_, full_universe_bytes)), 1});
}

Pattern FateFinder::pattern_of(const Cells& cells) const {
  return Access(universe()).pattern_of(cells, {}, rule_);
}

const Fate& FateFinder::follow(const Cells& cells, bool with_growth_census) {
  check_stop();
  fate_ = {};
  lifespan_.reset();
  const MemoryHold memory(recogniser_.reserve(), 3 * cells.size() * sizeof(Cell));
  if (rule_.grid()) {
    follow_on_grid(cells);
  } else {
    follow_on_plane(cells, with_growth_census);
  }
  return fate_;
}

void FateFinder::follow_on_plane(const Cells& cells, bool with_growth_census) {
  // Larger soups live longer and leave more, so the limits grow with them.
  const std::int64_t scale = 1 + std::ssize(cells) / 256;
  const Work max_work = scale * SettlingRun::methuselah_work;
  const std::int64_t max_population = 20'000 * scale;
  recogniser_.start_afresh();
  run_.start(cells);
  bool may_prove = true;
  for (auto event = run_.go_on(); event != SettlingRun::Event::settled; event = run_.go_on()) {
    check_stop();
    const bool spent = run_.work() > max_work || run_.history().back() > max_population;
    if (spent || event == SettlingRun::Event::at_limit) return;
    const std::optional<Law>& law = run_.law();
    // A switch engine can run for thousands of generations before a glider catches it up.
    if (law && law->order() > 0 && std::exchange(may_prove, false) &&
        grows(cells, with_growth_census)) {
      return;
    }
  }
  fate_.objects = run_.objects();
  fate_.verdict = fate_.objects.empty() ? Verdict::dies : Verdict::settles;
  fate_.population_settles = run_.population_settles();
  fate_.proven_at = run_.time();
  fate_.peak = run_.peak().population;
  if (fate_.objects.empty()) lifespan_ = fate_.population_settles;
}

bool FateFinder::grows(const Cells& cells, bool with_growth_census) {
  try {
    Evidence evidence(pattern_of(cells), AnalysisOptions().max_generations, current_control());
    const std::optional<Figure> figure = prove_growth(evidence);
    if (figure) fate_.verdict = Verdict::grows;
    if (figure && with_growth_census) {
      fate_.growth_census = census_of_growth(*figure, evidence.recogniser, evidence.snapshots);
    }
  } catch (const MemoryError&) {
    if (is_cramped()) refuse_for_memory();
  }
  return fate_.verdict == Verdict::grows;
}

void FateFinder::follow_on_grid(const Cells& cells) {
  std::optional<BoardRun::Life> life;
  if (board_run_) {
    life = board_run_->follow(cells);
  } else {
    const Analysis analysis = analyse(
        pattern_of(cells), {grid_generation_limit, std::chrono::years(1)}, current_control());
    check_stop();
    if (is_cramped() && analysis.reason.find("memory") != std::string::npos) refuse_for_memory();
    if (analysis.lifespan && analysis.peak) {
      life = {narrow(*analysis.lifespan), narrow(analysis.peak->population),
              analysis.verdict == Verdict::dies};
    }
  }
  if (!life) return;
  fate_.verdict = life->dies ? Verdict::dies : Verdict::settles;
  lifespan_ = fate_.population_settles = fate_.proven_at = life->lifespan;
  fate_.peak = life->peak;
}

Time FateFinder::lifespan(const Cells& cells) {
  // A run that is longer has coasted for most of the way.
  constexpr Time longest_stepped = Time{1} << 17;
  if (lifespan_) return *lifespan_;
  return lifespan_.emplace(run_.time() <= longest_stepped
                               ? stepped_lifespan(run_, cells, recogniser_)
                               : exact_lifespan(run_, recogniser_, Snapshots(pattern_of(cells))));
}

}  // namespace hashlife
