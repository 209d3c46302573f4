#pragma once

#include <filesystem>
#include <string_view>

namespace hashlife {

/// A file that takes the place of `path` only when it is complete. If it is destroyed first, the
/// path is as it was. A symbolic link is followed. "-", devices and pipes cannot be replaced, and
/// are written directly. Every failure is an OutputError. Not thread-safe.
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
  std::filesystem::path target_;
  std::filesystem::path temporary_;  // Empty when writing directly.
  int descriptor_ = -1;
};

}  // namespace hashlife
