#include "search/survey/fate_finder.hpp"

#include "analysis/ash/lifespan.hpp"
#include "analysis/fate/on_plane.hpp"
#include "analysis/growth/growth_census.hpp"
#include "base/limits.hpp"
#include "base/memory_account.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/working_memory.hpp"
#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"

namespace hashlife {
namespace {

/// What needs more than this of a universe is undecided, on any machine.
constexpr std::size_t full_universe_bytes = std::size_t{256} << 20;
constexpr std::size_t least_universe_bytes = std::size_t{1} << 20;
/// For what is not counted piece by piece: the recogniser's records, or a board's kept states.
constexpr std::size_t uncounted_bytes = std::size_t{7} << 20;

constexpr Time grid_generation_limit = 100'000;

}  // namespace

FateFinder::FateFinder(const Rule& rule, std::size_t memory_bytes)
    : rule_(rule),
      memory_(memory_bytes),
      recogniser_(rule, false),
      run_(recogniser_, max_time, 4096) {
  memory_.charge(uncounted_bytes);
  if (const std::optional<Grid>& grid = rule.grid(); grid && BoardRun::suits(*grid)) {
    board_run_.emplace(recogniser_.kernel(), *grid, grid_generation_limit);
  }
}

bool FateFinder::is_cramped() const {
  return std::min(memory_.spare_bytes(), process_memory().spare_bytes()) < full_universe_bytes;
}

Universe FateFinder::universe() const {
  memory_.check_room(least_universe_bytes);
  return Universe({std::min(memory_.spare_bytes(), full_universe_bytes), 1});
}

Pattern FateFinder::pattern_of(const Cells& cells) const {
  return Access(universe()).pattern_of(cells, {}, rule_);
}

const Fate& FateFinder::follow(const Cells& cells, bool with_growth_census) {
  check_stop();
  const Limits limits(current_control(), &memory_);
  fate_ = {};
  lifespan_.reset();
  const MemoryHold memory(3 * cells.size() * sizeof(Cell));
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
    const Pattern start = pattern_of(cells);
    WorkingMemory memory(start.universe());
    const Limits limits(current_control(), &memory);
    Evidence evidence(start, AnalysisOptions().max_generations, current_control());
    const std::optional<Figure> figure = prove_growth(evidence);
    if (figure) fate_.verdict = Verdict::grows;
    if (figure && with_growth_census) {
      fate_.growth_census = census_of_growth(*figure, evidence.recogniser, evidence.snapshots);
    }
  } catch (const MemoryError&) {
    if (is_cramped()) throw;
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
    if (is_cramped() && analysis.stopped_by == Limit::memory) {
      throw MemoryError(MemoryAccount::refusal);
    }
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
  const Limits limits(current_control(), &memory_);
  return lifespan_.emplace(run_.time() <= longest_stepped
                               ? stepped_lifespan(run_, cells, recogniser_)
                               : exact_lifespan(run_, recogniser_, Snapshots(pattern_of(cells))));
}

}  // namespace hashlife
