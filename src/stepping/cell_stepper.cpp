#include "stepping/cell_stepper.hpp"

#include <algorithm>
#include <limits>

#include "rules/neighbourhood.hpp"

namespace hashlife {

CellStepper::CellStepper(const Rule& rule, bool starts_odd)
    : strobes_(hashlife::strobes(rule.table())) {
  for (std::size_t time = 0; time < 2; ++time) {
    const Rule::Table table = stored_transitions(rule.table(), starts_odd != (time == 1));
    for (std::size_t i = 0; i < table.size(); ++i) tables_[time][i] = table[i];
  }
}

Cells CellStepper::step(const Cells& cells, std::int64_t time) const {
  constexpr std::int64_t nowhere = std::numeric_limits<std::int64_t>::max();
  Cells next;
  next.reserve(cells.size() + cells.size() / 4 + 4);
  auto first = cells.begin();  // The first cell that is not above row y - 1.
  for (std::int64_t y = std::numeric_limits<std::int64_t>::min(); first != cells.end(); ++y) {
    y = std::max(y, first->y - 1);
    std::array<std::span<const Cell>, 3> rows;
    auto start = first;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::int64_t row = y - 1 + static_cast<std::int64_t>(i);
      const auto end = std::find_if(start, cells.end(), [&](Cell cell) { return cell.y != row; });
      rows[i] = {start, end};
      start = end;
    }
    first += std::ssize(rows[0]);

    // A 3x3 window slides along the three rows, and skips ahead whenever it is empty.
    const auto head = [&](std::size_t i) { return rows[i].empty() ? nowhere : rows[i].front().x; };
    unsigned window = 0;
    for (std::int64_t east = 0;; ++east) {
      window = window << 1 & 0b110'110'110;
      if (window == 0) east = std::min({head(0), head(1), head(2)});
      if (east == nowhere) break;
      for (std::size_t i = 0; i < 3; ++i) {
        if (head(i) != east) continue;
        window |= cell_bit(1, static_cast<int>(i) - 1);
        rows[i] = rows[i].subspan(1);
      }
      if (alive_next(window, time)) next.push_back({east - 1, y});
    }
  }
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
