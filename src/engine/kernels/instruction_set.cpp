#include "engine/kernels/instruction_set.hpp"

#include <cstdlib>
#include <string_view>

namespace hashlife {

InstructionSet best_instruction_set() {
  using enum InstructionSet;
#ifdef __x86_64__
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the library never sets the environment.
  const char* const variable = std::getenv("HASHLIFE_SIMD");
  const std::string_view cap = variable == nullptr ? "" : variable;
  // These are the features that Highway lets the compiler use for each set, apart from two that
  // are for ciphers and dot products.
  const bool has_sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                        __builtin_cpu_supports("aes");
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool has_avx512 =
      __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
      __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bitalg") &&
      __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("vpclmulqdq");
  if (!has_sse4 || cap == "baseline") return baseline;
  if (!has_avx2 || cap == "sse4") return sse4;
  return !has_avx512 || cap == "avx2" ? avx2 : avx512;
#else
  return baseline;
#endif
}

}  // namespace hashlife
