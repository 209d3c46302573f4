// What this thread's innermost Limits say. Each public function that takes a Control opens a Limits
// with it, and catches Stopped. The things that every long loop uses (hash maps, lines of text,
// bands of a tree) call check_stop() now and then, so such a loop stops without being told how.
//
// Only a jump does not throw, since it must end at a whole generation: it opens a Limits that never
// stops, and asks its Control between steps.
#pragma once

#include "base/memory_account.hpp"

namespace hashlife {

class MemoryAccount;
struct Control;

/// It has no `progress`, and outside any Limits it never stops.
[[nodiscard]] const Control& current_control() noexcept;

/// Throws Stopped if that says stop.
void check_stop();

/// What a MemoryHold is charged to by default; null if nothing is.
[[nodiscard]] MemoryAccount* current_account() noexcept;

}  // namespace hashlife
