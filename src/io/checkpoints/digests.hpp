// SHA-256 digests, in hexadecimal, by which a checkpoint knows its job. Stored files hold them, so
// none may ever change: see docs/long-runs.md. Those of patterns may collect, and throw
// MemoryError.
#pragma once

#include <string>
#include <string_view>

#include "hashlife/pattern.hpp"

namespace hashlife {

[[nodiscard]] std::string digest_of(std::string_view bytes);

/// Of its macrocell without comments, which gives rule, generation and cells in only one way. For
/// dense chaos it needs several times the memory of the tree.
[[nodiscard]] std::string text_digest(const Pattern& pattern);

/// Of the same facts, with only a number for each node in memory.
[[nodiscard]] std::string lean_digest(const Pattern& pattern);

}  // namespace hashlife
