// libFuzzer's entry point. The environment's HASHLIFE_FUZZ_TARGET names the target.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using hashlife::fuzz::Target;
  static const Target target = [] {
    const char* const name = std::getenv("HASHLIFE_FUZZ_TARGET");  // NOLINT(concurrency-mt-unsafe)
    const std::span<const Target> all = hashlife::fuzz::targets();
    const auto found = std::ranges::find(all, name == nullptr ? "" : name, &Target::name);
    if (found == all.end()) throw std::invalid_argument("HASHLIFE_FUZZ_TARGET names no target");
    return *found;
  }();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
