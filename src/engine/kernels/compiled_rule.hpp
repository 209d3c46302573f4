#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "base/pages.hpp"
#include "engine/kernels/instruction_set.hpp"
#include "engine/rules/circuit.hpp"

namespace hashlife {

/// A circuit as machine code, which keeps its signals in registers. Immutable.
class CompiledRule {
 public:
  /// Null, and the circuit must be interpreted, unless the build has Xbyak, the instruction set is
  /// AVX2 or better, and the system lets a program make code.
  [[nodiscard]] static std::shared_ptr<const CompiledRule> compile(const Circuit& circuit,
                                                                   InstructionSet set);

  /// As Kernel::step_rows(), for any positive number of whole vectors.
  void operator()(const std::uint64_t* in, std::uint64_t* out, std::size_t count) const {
    entry_(in, out, count);
  }

 private:
  using Entry = void(const std::uint64_t* in, std::uint64_t* out, std::size_t count);

  Pages code_;
  Entry* entry_ = nullptr;
};

}  // namespace hashlife
