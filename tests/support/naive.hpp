// The slow, obviously right Life that the library is checked against. It shares no code with it.
#pragma once

#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <utility>

#include "hashlife/pattern.hpp"

namespace hashlife::testing {

using Position = std::pair<std::int64_t, std::int64_t>;  // x, y
using CellSet = std::set<Position>;

/// `generations` later, from generation `from`, on the rule's grid if it has one.
CellSet naive_advance(CellSet cells, const Rule& rule, int generations, int from = 0);

CellSet cell_set(const Pattern& pattern);
Pattern pattern_of(const Universe& universe, const CellSet& cells, const Rule& rule = {});

/// Seeded test data. It uses no distribution, since those differ between standard libraries.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : generator_(seed) {}

  /// From `low` to `high`, both included.
  int between(int low, int high);
  bool chance(int percent) { return between(1, 100) <= percent; }

  CellSet soup(int x, int y, int width, int height, int percent);
  /// A few soups at odd places round the origin.
  CellSet scatter();

  /// Outer totalistic, without B0.
  Rule plain_rule();
  /// Totalistic, isotropic, hexagonal, von Neumann or MAP, with or without B0.
  Rule any_rule();

 private:
  std::string counts(char lowest, char highest, int percent);

  std::mt19937_64 generator_;
};

}  // namespace hashlife::testing
