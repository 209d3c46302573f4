#include "engine/kernels/block_stepper.hpp"

#include "engine/rules/neighbourhood.hpp"

namespace hashlife {
namespace {

constexpr std::size_t table_size = 1 << 16;

void fill_table(const Rule::Table& transitions, std::uint8_t* table) {
  // A rule has the top row and the western cell in its high bits, and we have them in the low.
  const Rule::Table turned = tabulate([&](unsigned cells) {
    return transitions[transform_neighbourhood(cells, Symmetry::rotate_180)];
  });
  const auto next = [&](unsigned rows) {
    return turned[(rows & 7) | (rows >> 1 & 7 << 3) | (rows >> 2 & 7 << 6)] ? 1U : 0U;
  };
  std::array<std::uint8_t, table_size / 16> middles;  // Of three rows.
  for (unsigned rows = 0; rows < middles.size(); ++rows) {
    middles[rows] = static_cast<std::uint8_t>(next(rows) | next(rows >> 1) << 1);
  }
  for (std::size_t rows = 0; rows < table_size; ++rows) {
    table[rows] =
        static_cast<std::uint8_t>(middles[rows % middles.size()] | middles[rows / 16] << 4);
  }
}

/// Exchanges the bits of `mask` with those `distance` above them.
std::uint64_t swap_bits(std::uint64_t word, std::uint64_t mask, int distance) {
  const std::uint64_t difference = (word ^ word >> distance) & mask;
  return word ^ difference ^ difference << distance;
}

/// The western half in the low 32 bits and the eastern in the high, with a nibble for each row.
std::uint64_t halves_of(Block block) {
  block = swap_bits(block, 0x00F000F000F000F0, 4);
  block = swap_bits(block, 0x0000FF000000FF00, 8);
  return swap_bits(block, 0x00000000FFFF0000, 16);
}

Block block_of(std::uint64_t halves) {
  halves = swap_bits(halves, 0x00000000FFFF0000, 16);
  halves = swap_bits(halves, 0x0000FF000000FF00, 8);
  return swap_bits(halves, 0x00F000F000F000F0, 4);
}

/// Each word is a strip of two columns, in the low half of a nibble for each row.
using Strips = std::array<std::uint64_t, 8>;

/// One generation of a square of 2 * Count cells a side, which loses a cell on each.
template <std::size_t Count>
[[gnu::always_inline]] inline void step_strips(const std::uint8_t* table, Strips& strips) {
#pragma GCC unroll 8
  for (std::size_t x = 0; x + 1 < Count; ++x) {
    const std::uint64_t wide = strips[x] | strips[x + 1] << 2;
    strips[x] = 0;
#pragma GCC unroll 8
    for (std::size_t y = 0; y + 1 < Count; ++y) {
      strips[x] |= std::uint64_t{table[wide >> 8 * y & (table_size - 1)]} << 8 * y;
    }
  }
}

}  // namespace

BlockStepper::BlockStepper(const Rule::Table& rule) : odd_table_(strobes(rule) ? table_size : 0) {
  tables_.resize(odd_table_ + table_size);
  fill_table(stored_transitions(rule, false), tables_.data());
  if (odd_table_ != 0) fill_table(stored_transitions(rule, true), &tables_[odd_table_]);
}

Block BlockStepper::centre_of(const BlockGroup& group) const {
  constexpr std::uint64_t low_half = 0xFFFFFFFF;
  constexpr std::uint64_t two_columns = 0x3333333333333333;
  Strips strips;
  for (std::size_t x = 0; x < 2; ++x) {
    const std::uint64_t north = halves_of(group[2 * x]);
    const std::uint64_t south = halves_of(group[2 * x + 1]);
    const std::uint64_t west = (north & low_half) | south << 32;
    const std::uint64_t east = north >> 32 | (south & ~low_half);
    strips[4 * x] = west & two_columns;
    strips[4 * x + 1] = west >> 2 & two_columns;
    strips[4 * x + 2] = east & two_columns;
    strips[4 * x + 3] = east >> 2 & two_columns;
  }
  const std::uint8_t* const even = tables_.data();
  const std::uint8_t* const odd = even + odd_table_;
  step_strips<8>(even, strips);
  step_strips<7>(odd, strips);
  step_strips<6>(even, strips);
  step_strips<5>(odd, strips);
  return block_of(strips[0] | strips[1] << 2 | strips[2] << 32 | strips[3] << 34);
}

}  // namespace hashlife
