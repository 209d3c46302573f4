// Writing a file so that a failure loses nothing. Any thread may call these.
#pragma once

#include <filesystem>
#include <string_view>

namespace hashlife {

/// Replaces the file only once the new one is whole and on disk. A symbolic link is followed; "-",
/// a pipe or a device is written directly. Throws OutputError.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// Throws now the OutputError that write_file() would meet on opening the path.
void check_can_write(const std::filesystem::path& path);

}  // namespace hashlife
