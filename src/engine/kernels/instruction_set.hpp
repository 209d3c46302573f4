// Choosing among the copies of a function that Highway compiles, one for each instruction set.
//
// Highway's own dispatch needs its shared library, which spends milliseconds calibrating a timer
// whenever it is loaded. So only its headers are used. Include this before any of them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// Of the two kinds of AVX-512, only the later can count cells in a vector.
#define HWY_WANT_AVX3_DL
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

namespace hashlife {

/// The baseline is what the compiler may assume, which on Arm includes NEON.
enum class InstructionSet : std::uint8_t { baseline, sse4, avx2, avx512 };

/// The best that the processor has, or a lesser one if the environment's HASHLIFE_SIMD names it.
[[nodiscard]] InstructionSet best_instruction_set();

/// A copy is null if it was not compiled, because the baseline is better or is no x86.
template <class Function>
[[nodiscard]] Function* choose_copy(InstructionSet set, const std::array<Function*, 4>& copies) {
  Function* const chosen = copies[static_cast<std::size_t>(set)];
  return chosen != nullptr ? chosen : copies[0];
}

}  // namespace hashlife

#define HASHLIFE_DISPATCH(set, function)                                                          \
  choose_copy<decltype(HWY_STATIC_DISPATCH(function))>(                                           \
      set, {&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_SSE4(function), HWY_CHOOSE_AVX2(function), \
            HWY_CHOOSE_AVX3_DL(function)})
