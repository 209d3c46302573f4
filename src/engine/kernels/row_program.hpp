#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/rules/circuit.hpp"

namespace hashlife {

/// One vector instruction. Its operands are the results of earlier ones, by number.
struct RowOperation {
  enum class Kind : std::uint8_t {
    above,  // The first five take no operands.
    row,
    below,
    zeros,
    ones,
    western,  // Each cell's neighbour on that side.
    eastern,
    both,
    either,
    differ,
    second_only,
    by_table  ///< Bit 4a + 2b + c of `table`.
  };

  Kind kind;
  std::vector<std::size_t> operands;
  std::uint8_t table = 0;
};

/// The instructions that take a row to its next generation, which is the result of the last. They
/// have tables only if `with_tables`. A pure function.
[[nodiscard]] std::vector<RowOperation> row_program(const Circuit& circuit, bool with_tables);

}  // namespace hashlife
