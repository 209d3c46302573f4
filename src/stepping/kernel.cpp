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

constexpr int square_side = 2 * leaf_side;

/// Bit y is set if row y has live cells.
HWY_INLINE std::uint64_t live_rows(const std::uint64_t* rows, int first, int end) {
  std::uint64_t live = 0;
  for (int y = first; y < end; y += static_cast<int>(hn::Lanes(RowTag()))) {
    live |= lanes_that_differ(load(rows + y), hn::Zero(RowTag())) << y;
  }
  return live;
}

template <class StepRows>
HWY_INLINE void advance_with(StepRows& step, const std::array<const Leaf*, 4>& leaves,
                             int generations, bool odd, Leaf& centre) {
  // Two squares, for stepping from one to the other, with a row to spare at each end.
  constexpr std::size_t stride = square_side + Kernel::max_lanes;
  alignas(64) std::array<std::uint64_t, 2 * stride + Kernel::max_lanes> squares;
  std::uint64_t* now = squares.data() + Kernel::max_lanes;
  std::uint64_t* next = now + stride;
  for (std::size_t y = 0; y < leaf_side; ++y) {
    now[y] = leaves[0]->rows[y] | std::uint64_t{leaves[1]->rows[y]} << leaf_side;
    now[y + leaf_side] = leaves[2]->rows[y] | std::uint64_t{leaves[3]->rows[y]} << leaf_side;
  }
  now[-1] = now[square_side] = 0;

  // Most squares are mostly empty. Each stage steps only the rows that live cells can reach in it,
  // and of those only the ones that can still reach the centre.
  constexpr int stage = 4;
  const auto lanes = static_cast<int>(hn::Lanes(RowTag()));
  int first = 0;
  int end = square_side;
  for (int left = generations; left > 0;) {
    const int margin = Kernel::max_generations - left;
    const std::uint64_t live = live_rows(now, first, end) & ~0ULL << margin & ~0ULL >> margin;
    if (live == 0) {
      centre = {};
      return;
    }
    first = std::max(std::countr_zero(live) - stage, margin + 1) & -lanes;
    end = (square_side - std::max(std::countl_zero(live) - stage, margin + 1) + lanes - 1) & -lanes;
    next[first - 1] = next[end] = 0;
    for (int i = std::min(stage, left); i > 0; --i, --left, odd = !odd) {
      const StoreRows put{next + first};
      step(now + first, static_cast<std::size_t>(end - first), odd, put);
      std::swap(now, next);
    }
  }
  for (int y = 0; y < leaf_side; ++y) {
    const int row = y + leaf_side / 2;
    const std::uint32_t stepped = row >= first && row < end ? ~0U : 0U;
    centre.rows[static_cast<std::size_t>(y)] =
        static_cast<std::uint32_t>(now[row] >> leaf_side / 2) & stepped;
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
  const StoreRows put{out};
  if (kernel.is_life()) {
    LifeRows()(in, count, odd, put);
  } else {
    CircuitRows step(kernel);
    step(in, count, odd, put);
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
