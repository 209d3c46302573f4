#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/pages.hpp"
#include "engine/kernels/instruction_set.hpp"
#include "engine/kernels/row_program.hpp"

namespace hashlife {

/// A circuit as machine code, which keeps its signals in registers. Thread-safe.
class CompiledRule {
 public:
  /// Null, and the circuit must be interpreted, unless the build has Xbyak, the instruction set is
  /// AVX2 or better, and the system lets a program make code.
  [[nodiscard]] static std::shared_ptr<const CompiledRule> compile(const Circuit& circuit,
                                                                   InstructionSet set);

  /// As Kernel::step_rows(), for any positive number of whole vectors.
  void operator()(const std::uint64_t* in, std::uint64_t* out, std::size_t count) const {
    entry_.load(std::memory_order_acquire)(in, out, count);
  }

  /// Reports rows that were stepped. Once they would have repaid it, the code is made again,
  /// shortened(). That changes no result.
  void note_rows(std::size_t count) const;

 private:
  using Entry = void(const std::uint64_t* in, std::uint64_t* out, std::size_t count);

  std::vector<RowOperation> program_;
  Pages code_;
  mutable Pages shorter_code_;                   // Another thread may still be running the first.
  mutable std::atomic<Entry*> entry_ = nullptr;  // Release publishes the code.
  mutable std::atomic<std::int64_t> until_shortening_ = 0;  // In rows. Relaxed: only a count.
};

}  // namespace hashlife
