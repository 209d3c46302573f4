#include "engine/flat/cell_stepper.hpp"

#include "engine/flat/neighbourhoods.hpp"

namespace hashlife {

CellStepper::CellStepper(const Rule& rule, bool starts_odd)
    : strobes_(hashlife::strobes(rule.table())) {
  for (std::size_t time = 0; time < 2; ++time) {
    const Rule::Table table = stored_transitions(rule.table(), starts_odd != (time == 1));
    for (std::size_t i = 0; i < table.size(); ++i) tables_[time][i] = table[i];
  }
}

Cells CellStepper::step(const Cells& cells, std::int64_t time) const {
  Cells next;
  next.reserve(cells.size() + cells.size() / 4 + 4);
  for_each_neighbourhood(cells, [&](Cell cell, unsigned neighbourhood) {
    if (alive_next(neighbourhood, time)) next.push_back(cell);
  });
  return next;
}

std::optional<Cycle> CellStepper::find_cycle(const Cells& cells, std::int64_t max_period,
                                             std::int64_t& budget) const {
  // The first run keeps nothing, since most searches fail.
  Cells now = cells;
  for (std::int64_t period = 1; period <= max_period && budget > 0 && !now.empty(); ++period) {
    budget -= std::ssize(now);
    now = step(now, period - 1);
    const std::optional<Cell> displacement = offset_between(cells, now);
    if (!displacement || (strobes_ && period % 2 != 0)) continue;
    Cycle cycle{{cells}, *displacement};
    while (cycle.period() < period) {
      cycle.phases.push_back(step(cycle.phases.back(), cycle.period() - 1));
    }
    return cycle;
  }
  return std::nullopt;
}

}  // namespace hashlife
