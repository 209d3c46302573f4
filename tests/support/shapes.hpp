// Cells by brute force.
#pragma once

#include <algorithm>
#include <vector>

#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {

inline std::int64_t small(const Integer& value) { return value.convert_to<std::int64_t>(); }

/// The same cells, which are not none, with the corner of their box here.
inline CellSet placed_at(const CellSet& cells, std::int64_t left, std::int64_t top) {
  const std::int64_t dx = left - cells.begin()->first;
  const std::int64_t dy = top - std::ranges::min(cells, {}, &Position::second).second;
  CellSet result;
  for (const auto& [x, y] : cells) result.insert({x + dx, y + dy});
  return result;
}

inline CellSet image_under(const CellSet& cells, Symmetry symmetry) {
  CellSet result;
  for (const auto& [x, y] : cells) {
    const std::array<Position, 8> images{
        {{x, y}, {-x, y}, {x, -y}, {-x, -y}, {y, x}, {-y, x}, {y, -x}, {-y, -x}}};
    result.insert(images.at(static_cast<std::size_t>(symmetry)));
  }
  return result;
}

/// Every phase in every orientation, at the origin.
inline std::set<CellSet> all_forms(CellSet cells, const Rule& rule, int period) {
  std::set<CellSet> forms;
  for (int phase = 0; phase < period; ++phase) {
    for (const Symmetry symmetry : all_symmetries) {
      forms.insert(placed_at(image_under(cells, symmetry), 0, 0));
    }
    cells = naive_advance(cells, rule, 1);
  }
  return forms;
}

/// Those of `cells` that are within `reach` of any of `near`.
inline CellSet cells_near(const CellSet& cells, const CellSet& near, int reach) {
  CellSet found;
  for (const auto& [x, y] : near) {
    for (int dx = -reach; dx <= reach; ++dx) {
      for (int dy = -reach; dy <= reach; ++dy) {
        if (cells.contains({x + dx, y + dy})) found.insert({x + dx, y + dy});
      }
    }
  }
  return found;
}

/// All that is joined to the first cell by steps of at most `reach`.
inline CellSet first_cluster(const CellSet& cells, int reach) {
  CellSet cluster{*cells.begin()};
  for (std::size_t size = 0; size != cluster.size();) {
    size = cluster.size();
    cluster = cells_near(cells, cluster, reach);
  }
  return cluster;
}

/// Ash with some life left in it, across the axes and the borders of many nodes.
inline Pattern aged_soup(Dice& dice, const Universe& universe, const Rule& rule) {
  CellSet cells = dice.soup(dice.between(-70, 0), dice.between(-70, 0), 70, 70, 35);
  cells.merge(dice.soup(dice.between(420, 500), dice.between(-20, 20), 40, 40, 35));
  return pattern_of(universe, cells, rule).advance(dice.between(100, 700));
}

}  // namespace hashlife::testing
