#pragma once

#include <memory>
#include <optional>
#include <string>

#include "hashlife/search.hpp"
#include "io/files/unicode.hpp"

struct z_stream_s;

namespace hashlife {

/// The text of a file or a pipe as it comes, in constant memory. It undoes gzip, UTF-16 and UTF-32.
/// Functions throw InputError if it cannot be read. Not thread-safe.
class IncomingText {
 public:
  /// From the settings' text source or file.
  explicit IncomingText(const SearchSettings& settings);
  IncomingText(const IncomingText&) = delete;
  IncomingText& operator=(const IncomingText&) = delete;
  ~IncomingText();

  /// Some more of it, or nothing if none has come within the time. It never waits longer.
  [[nodiscard]] std::optional<std::string> read(int milliseconds);

  [[nodiscard]] bool ended() const { return ended_; }
  /// Whether more than padding has followed the gzip data.
  [[nodiscard]] bool has_passed_over() const { return has_passed_over_; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  [[nodiscard]] bool read_bytes(int milliseconds);
  void unpack();
  [[nodiscard]] std::string take_text();
  [[noreturn]] void refuse(const std::string& cause) const;

  std::string name_;
  decltype(SearchSettings::text_source) source_;
  int descriptor_ = -1;
  std::string packed_;  // As read.
  std::string plain_;   // After gzip.
  std::optional<bool> gzipped_;
  std::unique_ptr<z_stream_s> inflater_;
  bool inside_gzip_ = false;
  bool past_gzip_ = false;
  bool has_passed_over_ = false;
  bool inflater_is_full_ = false;
  bool encoding_known_ = false;
  std::optional<Encoding> wide_;
  bool ended_ = false;
};

}  // namespace hashlife
