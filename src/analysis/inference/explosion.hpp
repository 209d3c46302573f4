#pragma once

#include "hashlife/pattern.hpp"

namespace hashlife {

/// Whether populations at a quarter, half and all of some time have gone nearly as its square.
[[nodiscard]] bool rises_as_square(const Integer& at_quarter, const Integer& at_half,
                                   const Integer& at_end);

/// Whether most of the cells are in small squares that are like no other. A breeder's are not, once
/// it has made a few times its own weight. Throws Stopped or MemoryError.
[[nodiscard]] bool is_chaotic(const Pattern& state);

}  // namespace hashlife
