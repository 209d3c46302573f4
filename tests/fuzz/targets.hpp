// What the fuzzers run, and the tests run again on the inputs in inputs/.
#pragma once

#include <span>
#include <string_view>

namespace hashlife::fuzz {

struct Target {
  std::string_view name;
  /// Returns whether the input was accepted. Throws if anything but a clear refusal comes of it, or
  /// if what was accepted does not survive being written and read again.
  bool (*run)(std::string_view input);
};

[[nodiscard]] std::span<const Target> targets();

}  // namespace hashlife::fuzz
