#pragma once

#include <span>
#include <string_view>

namespace hashlife {

/// A file that the build compiled in: see tools/scripts/embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view contents;
};

/// The files of rle/, in order of name.
[[nodiscard]] std::span<const EmbeddedFile> builtin_pattern_files();

}  // namespace hashlife
