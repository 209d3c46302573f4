#pragma once

#include <span>
#include <string_view>
#include <utility>

namespace hashlife {

/// The name and contents of a file that the build compiled in: see tools/scripts/embed.cmake.
using EmbeddedFile = std::pair<std::string_view, std::string_view>;

/// The files of rle/, in order of name.
[[nodiscard]] std::span<const EmbeddedFile> builtin_pattern_files();
/// The one file src/analysis/objects/names.tsv.
[[nodiscard]] std::span<const EmbeddedFile> object_name_files();

}  // namespace hashlife
