// Patterns and rules of many states.
#pragma once

#include <map>

#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {

using StateMap = std::map<Position, int>;

inline Pattern pattern_of_map(const Universe& universe, const StateMap& cells, const Rule& rule) {
  std::map<int, CellSet> by_state;
  for (const auto& [cell, state] : cells) by_state[state].insert(cell);
  Pattern pattern(universe, {}, rule);
  for (const auto& [state, some] : by_state) {
    pattern = pattern.with_state(pattern_of(universe, some), state);
  }
  return pattern;
}

inline Rule rule_without_b0(Dice& dice) {
  while (true) {
    const Rule rule = dice.any_rule();
    if (!rule.table()[0]) return rule;
  }
}

inline Rule rule_of_file(const std::string& section, const std::string& grid = "") {
  const Rule rule =
      parse(Universe(), "x = 1, y = 1, rule = Own" + grid + "\nA!\n@RULE Own\n" + section)
          .pattern.rule();
  rule.check_runs();
  return rule;
}

inline StateMap random_states(Dice& dice, int states, int side = 20) {
  StateMap cells;
  for (const Position& cell : dice.soup(-side / 2, -side / 2, side, side, 55)) {
    cells[cell] = dice.chance(60) ? 1 : dice.between(1, states - 1);
  }
  return cells;
}

inline Pattern read_states(const std::string& rule, const std::string& runs) {
  return parse(Universe(), "x = 0, y = 0, rule = " + rule + "\n" + runs).pattern;
}

}  // namespace hashlife::testing
