// The patterns that are compiled in. Any thread may call these.
#pragma once

#include <string_view>

#include "base/embedded.hpp"

namespace hashlife {

/// The file's name without its extension.
[[nodiscard]] std::string_view builtin_name(const EmbeddedFile& file);

/// By that name in any case; null if there is none.
[[nodiscard]] const EmbeddedFile* find_builtin(std::string_view name);

}  // namespace hashlife
