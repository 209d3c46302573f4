#pragma once

#include <chrono>

namespace hashlife {

/// What deadlines and pacing go by: setting the date does not move it.
using Clock = std::chrono::steady_clock;

}  // namespace hashlife
