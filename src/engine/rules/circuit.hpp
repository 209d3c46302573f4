#pragma once

#include <cstdint>
#include <vector>

#include "hashlife/rule.hpp"

namespace hashlife {

/// A rule as a network of multiplexers, which steps as many cells at once as a vector has bits.
/// Signals are numbered: first the inputs, then each gate's output in turn.
struct Circuit {
  using Signal = std::uint16_t;

  enum Input : std::uint8_t {
    zero,
    one,
    centre,
    count_1,  // The bits of the number of live neighbours.
    count_2,
    count_4,
    count_8,
    north_west,
    north,
    north_east,
    west,
    east,
    south_west,
    south,
    south_east,
    input_count
  };

  struct Gate {
    Signal selector;
    Signal if_set;
    Signal if_clear;
  };

  /// A decision diagram on nine cells never needs more.
  static constexpr std::size_t max_gates = 160;

  std::vector<Gate> gates;
  Signal output = zero;
  bool uses_counts = false;
  bool uses_neighbours = false;
};

/// A small circuit for the table, found in a few milliseconds at most. Deterministic.
[[nodiscard]] Circuit synthesise(const Rule::Table& table);

}  // namespace hashlife
