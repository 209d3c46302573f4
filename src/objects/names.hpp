#pragma once

#include <string>

#include "hashlife/integer.hpp"

namespace hashlife {

/// Catagolue's code for an object that is too large to spell out, such as ov_p312.
[[nodiscard]] std::string oversized_apgcode(bool moves, const Integer& period,
                                            const Integer& population);

}  // namespace hashlife
