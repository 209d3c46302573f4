#include "engine/kernels/kernel.hpp"

#include <algorithm>

#include "engine/rules/neighbourhood.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/kernel.cpp"
#include <hwy/foreach_target.h>
#include "engine/kernels/rows-inl.hpp"
#include "engine/kernels/whole_square-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {
namespace {

template <class StepRows>
HWY_INLINE void advance_with(StepRows& step, const Kernel::Square& leaves, int generations,
                             bool odd, Leaf& centre) {
  SquarePair squares;
  Kernel::lay_out(leaves, squares.at(0));
  advance_square(step, squares, generations, Kernel::max_generations, odd,
                 [](int /*generation*/, std::uint64_t /*rows*/) HWY_ATTR {});
  const std::uint64_t* const last = squares.at(generations) + leaf_side / 2;
  for (std::size_t y = 0; y < leaf_side; ++y) {
    centre.rows[y] = static_cast<std::uint32_t>(last[y] >> leaf_side / 2);
  }
}

void advance_centre_under_life(const Kernel& /*kernel*/, const Kernel::Square& leaves,
                               int generations, bool /*odd*/, Leaf& centre) {
#if HWY_TARGET <= HWY_AVX3
  advance_whole_square(leaves, generations, centre);
#else
  LifeRows step;
  advance_with(step, leaves, generations, false, centre);
#endif
}

void advance_centre_by_circuit(const Kernel& kernel, const Kernel::Square& leaves, int generations,
                               bool odd, Leaf& centre) {
  CircuitRows step(kernel);
  advance_with(step, leaves, generations, odd, centre);
}

void step_column(const Kernel& kernel, const std::uint64_t* in, std::uint64_t* out,
                 std::size_t count, bool odd) {
  const StoreRows put{out};
  if (kernel.is_life()) {
    LifeRows()(in, count, odd, put);
  } else {
    CircuitRows step(kernel);
    step(in, count, odd, put);
  }
}

InstructionSet own_instruction_set() {
  switch (HWY_TARGET) {
    case HWY_AVX3_DL: return InstructionSet::avx512;
    case HWY_AVX2: return InstructionSet::avx2;
    case HWY_SSE4: return InstructionSet::sse4;
    default: return InstructionSet::baseline;
  }
}

}  // namespace
}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hashlife {

Kernel::Kernel(const Rule::Table& table, InstructionSet instruction_set)
    : instruction_set_(instruction_set),
      table_(table),
      strobes_(hashlife::strobes(table)),
      is_life_(!strobes_ && stored_transitions(table, false) == Rule().table()) {
  if (is_life_) return;
  circuits_[0] = synthesise(stored_transitions(table, false));
  circuits_[1] = strobes_ ? synthesise(stored_transitions(table, true)) : circuits_[0];
  // The loops that call the code must take vectors of the same length.
  const InstructionSet set = dispatched_instruction_set();
  compiled_[0] = CompiledRule::compile(circuits_[0], set);
  compiled_[1] = strobes_ ? CompiledRule::compile(circuits_[1], set) : compiled_[0];
}

void Kernel::advance_centre(const Kernel::Square& square, int generations, bool odd,
                            Leaf& centre) const {
  if (is_life_) {
    HASHLIFE_DISPATCH(instruction_set_, advance_centre_under_life)(*this, square, generations, odd,
                                                                   centre);
  } else {
    HASHLIFE_DISPATCH(instruction_set_, advance_centre_by_circuit)(*this, square, generations, odd,
                                                                   centre);
  }
}

void Kernel::step_rows(const std::uint64_t* in, std::uint64_t* out, std::size_t count,
                       bool odd) const {
  HASHLIFE_DISPATCH(instruction_set_, step_column)(*this, in, out, count, odd);
}

InstructionSet Kernel::dispatched_instruction_set() const {
  return HASHLIFE_DISPATCH(instruction_set_, own_instruction_set)();
}

}  // namespace hashlife
#endif
