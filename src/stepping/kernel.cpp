#include "stepping/kernel.hpp"

#include <algorithm>

#include "rules/neighbourhood.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stepping/kernel.cpp"
#include <hwy/foreach_target.h>
#include "stepping/rows-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {
namespace {

template <class StepRows>
HWY_INLINE void advance_with(StepRows& step, const std::array<const Leaf*, 4>& leaves,
                             int generations, bool odd, Leaf& centre) {
  Square square;
  std::uint64_t* const rows = square.rows();
  for (std::size_t y = 0; y < leaf_side; ++y) {
    rows[y] = leaves[0]->rows[y] | std::uint64_t{leaves[1]->rows[y]} << leaf_side;
    rows[y + leaf_side] = leaves[2]->rows[y] | std::uint64_t{leaves[3]->rows[y]} << leaf_side;
  }
  const Stepped result =
      advance_square(step, square, leaf_side / 2, generations, odd, [](const Stepped&) {});
  for (int y = 0; y < leaf_side; ++y) {
    centre.rows[static_cast<std::size_t>(y)] =
        static_cast<std::uint32_t>(result.row(y + leaf_side / 2) >> leaf_side / 2);
  }
}

void advance_centre_under_life(const Kernel& /*kernel*/, const std::array<const Leaf*, 4>& leaves,
                               int generations, bool odd, Leaf& centre) {
  LifeRows step;
  advance_with(step, leaves, generations, odd, centre);
}

void advance_centre_by_circuit(const Kernel& kernel, const std::array<const Leaf*, 4>& leaves,
                               int generations, bool odd, Leaf& centre) {
  CircuitRows step(kernel);
  advance_with(step, leaves, generations, odd, centre);
}

void step_column(const Kernel& kernel, const std::uint64_t* in, std::uint64_t* out,
                 std::size_t count, bool odd) {
  if (kernel.is_life()) {
    LifeRows()(in, out, count, odd);
  } else {
    CircuitRows step(kernel);
    step(in, out, count, odd);
  }
}

}  // namespace
}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hashlife {

HWY_EXPORT(advance_centre_under_life);
HWY_EXPORT(advance_centre_by_circuit);
HWY_EXPORT(step_column);

Kernel::Kernel(const Rule::Table& table)
    : table_(table),
      strobes_(hashlife::strobes(table)),
      is_life_(!strobes_ && stored_transitions(table, false) == Rule().table()) {
  if (is_life_) return;
  circuits_[0] = synthesise(stored_transitions(table, false));
  circuits_[1] = strobes_ ? synthesise(stored_transitions(table, true)) : circuits_[0];
}

void Kernel::advance_centre(const std::array<const Leaf*, 4>& square, int generations, bool odd,
                            Leaf& centre) const {
  if (is_life_) {
    HWY_DYNAMIC_DISPATCH(advance_centre_under_life)(*this, square, generations, odd, centre);
  } else {
    HWY_DYNAMIC_DISPATCH(advance_centre_by_circuit)(*this, square, generations, odd, centre);
  }
}

void Kernel::step_rows(const std::uint64_t* in, std::uint64_t* out, std::size_t count,
                       bool odd) const {
  HWY_DYNAMIC_DISPATCH(step_column)(*this, in, out, count, odd);
}

}  // namespace hashlife
#endif
