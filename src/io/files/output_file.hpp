#pragma once

#include <filesystem>
#include <string_view>

namespace hashlife {

/// False for "-", a device or a pipe, which can only be written to.
[[nodiscard]] bool is_replaceable(const std::filesystem::path& path);

/// A file that takes the place of `path` only when it is complete. If it is destroyed first, the
/// path is as it was. A symbolic link is followed. What cannot be replaced is written directly.
/// Every failure is an OutputError. Not thread-safe.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);

  /// Flushes the file to disk and renames it into place.
  void commit();

 private:
  [[noreturn]] void fail() const;
  void open_temporary();

  std::filesystem::path path_;
  std::filesystem::path target_;     // Empty when writing directly.
  std::filesystem::path temporary_;  // Empty while the new file has no name.
  int descriptor_ = -1;
};

}  // namespace hashlife
