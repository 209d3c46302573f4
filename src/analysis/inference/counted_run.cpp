#include "analysis/inference/counted_run.hpp"

#include "analysis/populations/population_scan.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/engine.hpp"

namespace hashlife {
namespace {

constexpr std::size_t counted_run_bytes = std::size_t{384} << 20;

std::size_t bytes_beside(const Pattern& pattern) {
  return std::clamp(Access(pattern).resources().memory_bytes / 2, Store::min_limit_bytes,
                    counted_run_bytes);
}

}  // namespace

CountedRun::CountedRun(const Pattern& start, Work allowance)
    : bytes_(bytes_beside(start)),
      memory_(bytes_),
      start_(start.copy_to(Universe({bytes_, 1}))),
      allowance_(allowance) {}

Pattern CountedRun::advance(Pattern state, Integer generations) {
  const Access access(state);
  Jumper& jumper = access.jumper(state.rule());
  // Under a rule that strobes, a long step must start at an even generation.
  if (generations > 0 && state.generation() % 2 != 0 && jumper.kernel().strobes()) {
    state = advanced(state, 1);
    --generations;
  }
  if (generations == 0) return state;
  Root tree(access.store(), access.tree(state));
  Root backward(access.store(), access.backward(state));
  // The hint that as much again as all the time so far is to come lets a change of method pay.
  const Jumper::Outcome outcome =
      jumper.step(tree, backward, {generations, generations + time_of(state)}, current_control());
  if (outcome == Jumper::Outcome::stopped) throw Stopped();
  count();
  if (outcome == Jumper::Outcome::crowded) {
    if (generations == 1) access.store().fail_for_memory();
    return advance(advance(state, generations / 2), generations - generations / 2);
  }
  return access.pattern(tree.tree(), state.rule(), state.generation() + generations,
                        backward.tree());
}

bool CountedRun::scan(const Pattern& state, Time count,
                      const std::function<void(const Integer&, const Integer&)>& visit) {
  constexpr int most_cells = 1 << 17;
  constexpr int cells_in_a_unit = 128;
  struct TooLarge : std::exception {};
  const Integer first = time_of(state);
  try {
    scan_populations(state, count, [&](Time i, const Integer& population) {
      visit(first + i, population);
      if (population > most_cells) throw TooLarge();
      spent_ += 1 + narrow(population) / cells_in_a_unit;
    });
  } catch (const TooLarge&) {
    return false;
  }
  return true;
}

Sample CountedRun::top_of_swing(const Pattern& state) {
  constexpr int large_population = 1 << 15;
  Sample top{time_of(state), state.population(), std::nullopt};
  if (top.population >= large_population) return top;
  scan(state, swing_time, [&](const Integer& time, const Integer& population) {
    if (population > top.population) top = {time, population, std::nullopt};
  });
  return top;
}

void CountedRun::count() {
  const Access access(start_);
  Store& store = access.store();
  // A table grows at most fourfold, so until it is this full, a lower limit has changed nothing.
  const bool felt_limit = store.collections() > 0 || 5 * store.used_bytes() > store.limit_bytes();
  if (felt_limit && store.limit_bytes() < counted_run_bytes) {
    throw MemoryError(MemoryAccount::refusal);
  }
  constexpr Work overhead = 64;
  const std::uint64_t entries = store.entries_made();
  spent_ += overhead + static_cast<Work>(entries - std::exchange(entries_, entries));
}

}  // namespace hashlife
