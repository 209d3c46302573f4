#pragma once

#include <cstdint>

#include "engine/kernels/kernel.hpp"
#include "engine/quadtree/store.hpp"

namespace hashlife {

/// Estimates, from a sample, what share of the newest `count` branches hold just ships that fly
/// opposite ways. Those are the branches that layers would spare. It takes microseconds if there
/// are few, and otherwise milliseconds. The rule must not strobe.
[[nodiscard]] double opposing_share(Store& store, const Kernel& kernel, std::uint32_t count);

}  // namespace hashlife
