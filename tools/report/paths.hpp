// What the names of files stand for, so that no output lands on an input. Thread-safe.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace hashlife::report {

[[nodiscard]] inline bool is_standard_output(const std::optional<std::string>& path) {
  return path == "-" || path == "/dev/stdout";
}

/// The same for any two names of one place, where no file need be yet.
[[nodiscard]] std::filesystem::path real_path(const std::string& path);

/// By any links. It need not exist yet.
[[nodiscard]] bool is_same_file(const std::string& a, const std::string& b);

/// Whether a PATTERN is read from the file at `path`: as all of it, as a part such as FILE#2 or
/// FILE.zip/MEMBER, or through standard input.
[[nodiscard]] bool is_read_from(const std::string& source, const std::string& path);

}  // namespace hashlife::report
