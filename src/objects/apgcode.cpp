#include "objects/apgcode.hpp"

#include <algorithm>

#include "rules/neighbourhood.hpp"
#include "stepping/cell_stepper.hpp"

namespace hashlife {
namespace {

void append_gap(std::string& code, std::int64_t columns) {
  for (; columns >= 40; columns -= 39) code += "yz";
  if (columns >= 4) {
    code += {'y', wechsler_digits[static_cast<std::size_t>(columns - 4)]};
  } else if (columns > 0) {
    code += "0wx"[columns - 1];
  }
}

std::string wechsler(Cells cells, Symmetry symmetry) {
  if (cells.empty()) return "0";
  for (Cell& cell : cells) {
    const auto [x, y] = apply(symmetry, cell.x, cell.y);
    cell = {x, y};
  }
  const Cell low = box_of(cells).low;
  const auto column_of = [&](Cell cell) {
    return Cell{cell.x - low.x, (cell.y - low.y) / wechsler_strip_height};
  };
  std::ranges::sort(cells, {}, column_of);
  std::string code;
  Cell next;  // The strip and column that the code has reached.
  for (auto cell = cells.begin(); cell != cells.end(); ++next.x) {
    const Cell column = column_of(*cell);
    for (; next.y < column.y; next = {0, next.y + 1}) code += 'z';
    append_gap(code, column.x - next.x);
    std::size_t value = 0;
    for (; cell != cells.end() && column_of(*cell) == column; ++cell) {
      value |= std::size_t{1} << (cell->y - low.y) % wechsler_strip_height;
    }
    code += wechsler_digits[value];
    next = column;
  }
  return code;
}

}  // namespace

std::vector<Symmetry> symmetries_of(const Rule& rule) {
  std::vector<Symmetry> symmetries;
  for (const Symmetry symmetry : all_symmetries) {
    if (has_symmetry(rule.table(), symmetry)) symmetries.push_back(symmetry);
  }
  return symmetries;
}

std::string apgcode_of(const Cycle& cycle, const std::vector<Symmetry>& symmetries,
                       std::size_t phase_step, std::size_t first_phase) {
  std::string best;
  for (std::size_t phase = first_phase; phase < cycle.phases.size(); phase += phase_step) {
    for (const Symmetry symmetry : symmetries) {
      std::string code = wechsler(cycle.phases[phase], symmetry);
      if (best.empty() || std::pair(code.size(), std::string_view(code)) <
                              std::pair(best.size(), std::string_view(best))) {
        best = std::move(code);
      }
    }
  }
  if (cycle.displacement != Cell{}) return "xq" + std::to_string(cycle.period()) + "_" + best;
  if (cycle.period() > 1) return "xp" + std::to_string(cycle.period()) + "_" + best;
  return "xs" + std::to_string(cycle.phases.front().size()) + "_" + best;
}

std::optional<std::string> find_apgcode(const Cells& cells, const Rule& rule, bool odd) {
  const CellStepper stepper(rule, odd);
  std::int64_t budget = apgcode_cell_budget;
  const std::optional<Cycle> cycle = stepper.find_cycle(cells, apgcode_cell_budget, budget);
  if (!cycle) return std::nullopt;
  const bool strobes = stepper.strobes();
  return apgcode_of(*cycle, symmetries_of(rule), strobes ? 2 : 1, strobes && odd ? 1 : 0);
}

}  // namespace hashlife
