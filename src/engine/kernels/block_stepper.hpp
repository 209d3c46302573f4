#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "hashlife/rule.hpp"

namespace hashlife {

/// 8x8 cells. Byte y is row y.
using Block = std::uint64_t;

/// Four blocks in a square: north-west, south-west, north-east, south-east.
using BlockGroup = std::array<Block, 4>;

/// Steps a group of blocks, by a table of what each 4x4 cells make of their central 2x2.
///
/// A circuit costs more with every gate, and wastes most of a vector on so few cells. The table
/// costs the same under any rule. Immutable.
class BlockStepper {
 public:
  /// How far a group decides its centre.
  static constexpr int generations = 4;

  explicit BlockStepper(const Rule::Table& rule);

  /// The central block, `generations` after an even generation.
  [[nodiscard]] Block centre_of(const BlockGroup& group) const;

 private:
  // For even and odd generations. Both the index and the entry have a nibble for each row.
  std::vector<std::uint8_t> tables_;
  std::size_t odd_table_;
};

}  // namespace hashlife
