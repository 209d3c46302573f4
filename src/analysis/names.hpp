#pragma once

#include <string>
#include <string_view>

#include "hashlife/integer.hpp"

namespace hashlife {

/// What people call this object of Conway's Life; empty if it is not a common one.
[[nodiscard]] std::string_view common_name(std::string_view apgcode);

/// Catagolue's code for an object that is too large to spell out, such as ov_p312.
[[nodiscard]] std::string oversized_apgcode(bool moves, const Integer& period,
                                            const Integer& population);

}  // namespace hashlife
