#pragma once

#include <cstdint>
#include <string_view>

#include "hashlife/pattern.hpp"

namespace hashlife {

/// A pattern whose cells in the rectangle from (0, 0) are each alive with probability `density`.
/// The same arguments give the same cells on every platform and in every release. Throws InputError
/// unless 0 <= density <= 1 and the area is from 1 to 2^36.
[[nodiscard]] Pattern random_pattern(const Universe& universe, std::int64_t width,
                                     std::int64_t height, double density, std::string_view seed);

}  // namespace hashlife
