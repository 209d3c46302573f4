#pragma once

#include <functional>
#include <type_traits>

namespace hashlife {

/// Recursion to this depth fits on any thread's stack.
inline constexpr int shallow_depth = 256;

/// Runs `work` on a new thread whose stack holds `depth` levels of recursion, waits for it, and
/// passes on what it throws.
void run_on_deep_stack(int depth, const std::function<void()>& work);

/// Returns work(), which recurses to `depth`. Generation 2^10000 needs a tree of 10,000 levels;
/// this lets every tree algorithm stay plainly recursive.
template <class Work>
auto with_stack_for(int depth, const Work& work) {
  if (depth <= shallow_depth) return work();
  if constexpr (std::is_void_v<decltype(work())>) {
    run_on_deep_stack(depth, work);
  } else {
    decltype(work()) result{};
    run_on_deep_stack(depth, [&] { result = work(); });
    return result;
  }
}

}  // namespace hashlife
