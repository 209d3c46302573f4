#pragma once

#include <vector>

#include "engine/kernels/row_program.hpp"

namespace hashlife {

/// A program with the same result, which for an isotropic rule has about a third fewer
/// instructions. It must have no tables. A pure function, whose time goes as the square of the
/// length: some milliseconds for a hundred instructions.
///
/// A value matters only in the neighbourhoods where flipping it would flip the result. Within those
/// it often equals another value, or one instruction on two others, and then all that served only
/// to make it can go.
[[nodiscard]] std::vector<RowOperation> shortened(std::vector<RowOperation> program);

}  // namespace hashlife
