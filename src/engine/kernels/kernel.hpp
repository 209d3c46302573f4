#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/kernels/compiled_rule.hpp"
#include "engine/kernels/instruction_set.hpp"
#include "engine/quadtree/node.hpp"
#include "engine/rules/circuit.hpp"

namespace hashlife {

/// Steps bitmaps under one rule, with the widest vectors that the processor has. Any number of
/// threads may share one.
///
/// `odd` is the parity of the generation that a step starts from. It matters only if strobes().
class Kernel {
 public:
  /// The most rows in one vector.
  static constexpr std::size_t max_lanes = 8;
  /// How far four leaves decide their centre.
  static constexpr int max_generations = leaf_side / 2;

  /// Four leaves: north-west, north-east, south-west, south-east.
  using Square = std::array<const Leaf*, 4>;

  /// Sets 64 rows to the square's cells.
  [[gnu::always_inline]] static void lay_out(const Square& leaves, std::uint64_t* rows) {
    for (std::size_t y = 0; y < leaf_side; ++y) {
      rows[y] = leaves[0]->rows[y] | std::uint64_t{leaves[1]->rows[y]} << leaf_side;
      rows[y + leaf_side] = leaves[2]->rows[y] | std::uint64_t{leaves[3]->rows[y]} << leaf_side;
    }
  }

  /// The processor must have the instruction set.
  explicit Kernel(const Rule::Table& table,
                  InstructionSet instruction_set = best_instruction_set());

  /// The centre of the square, from 1 to max_generations later.
  void advance_centre(const Square& square, int generations, bool odd, Leaf& centre) const;

  /// Sets out[0, count) to the next generation of in[0, count). It uses in[-1] and in[count], and
  /// may read max_lanes rows from there. Bits 0 and 63 of each row come out wrong. `count` is a
  /// multiple of max_lanes.
  void step_rows(const std::uint64_t* in, std::uint64_t* out, std::size_t count, bool odd) const;

  /// As CompiledRule::note_rows(), for rows of both parities.
  void note_rows(std::size_t count) const {
    for (const auto& compiled : compiled_) {
      if (compiled) compiled->note_rows(count / 2);
    }
  }

  [[nodiscard]] const Rule::Table& table() const { return table_; }
  [[nodiscard]] InstructionSet instruction_set() const { return instruction_set_; }
  /// What the copies that run were compiled for. Compiled rules must match it.
  [[nodiscard]] InstructionSet dispatched_instruction_set() const;
  [[nodiscard]] bool strobes() const { return strobes_; }
  /// Life has a circuit made by hand, which is several times as fast as a derived one.
  [[nodiscard]] bool is_life() const { return is_life_; }
  /// Whether stepping a square costs less than looking its blocks up in a BlockMemo.
  [[nodiscard]] bool is_quick() const {
    return is_life_ || (compiled_[0] && instruction_set_ == InstructionSet::avx512);
  }
  [[nodiscard]] const Circuit& circuit(bool odd) const { return circuits_[odd ? 1 : 0]; }
  /// Null if the circuit must be interpreted.
  [[nodiscard]] const CompiledRule* compiled(bool odd) const {
    return compiled_[odd ? 1 : 0].get();
  }

 private:
  InstructionSet instruction_set_;
  Rule::Table table_;
  bool strobes_;
  bool is_life_;
  std::array<Circuit, 2> circuits_;
  std::array<std::shared_ptr<const CompiledRule>, 2> compiled_;
};

}  // namespace hashlife
