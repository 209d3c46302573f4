#pragma once

namespace hashlife {

/// Whether operator new has refused an allocation, and that exception has not yet been dealt with.
/// Any thread may ask.
[[nodiscard]] bool is_refusal_in_flight() noexcept;

}  // namespace hashlife
