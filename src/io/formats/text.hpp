// The text layer that all readers share: lines, wrappers, prose, and errors that say where.
#pragma once

#include <functional>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hashlife {

/// A stretch of a decoded file. It refers to the file's text and name, and copies neither.
class Text {
 public:
  /// Yields each line without its ending or any e-mail quoting.
  class Iterator {
   public:
    using difference_type = std::ptrdiff_t;
    using value_type = std::string_view;

    Iterator() = default;
    explicit Iterator(std::string_view rest) : rest_(rest) { ++*this; }
    std::string_view operator*() const { return line_; }
    Iterator& operator++();
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return ended_; }

   private:
    std::string_view rest_;
    std::string_view line_;
    bool ended_ = false;
  };

  /// With the file's line_index(), locate() takes constant time.
  Text(std::string_view file, std::string_view source, std::span<const std::size_t> index = {})
      : file_(file), part_(file), source_(source), index_(index) {}

  /// The count of line endings up to the end of each whole block of a file.
  [[nodiscard]] static std::vector<std::size_t> line_index(std::string_view file);

  [[nodiscard]] Iterator begin() const { return Iterator(part_); }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
  [[nodiscard]] std::string_view view() const { return part_; }
  [[nodiscard]] std::string_view source() const { return source_; }

  [[nodiscard]] Text from(const char* start) const {
    return part({start, part_.data() + part_.size()});
  }
  [[nodiscard]] Text before(const char* stop) const { return part({part_.data(), stop}); }
  [[nodiscard]] Text after(std::string_view line) const;

  /// The first line, trimmed, that passes the test; a null view if none does.
  [[nodiscard]] std::string_view find_line(const std::function<bool(std::string_view)>& test) const;

  /// What stands between code fences, [code] tags or <pre> and <code> tags.
  [[nodiscard]] std::vector<Text> code_blocks() const;

  /// "file: line N, column M: message" for a place in the text.
  [[nodiscard]] std::string locate(const char* at, const std::string& message) const;
  /// Throws an InputError with that message.
  [[noreturn]] void fail(const char* at, const std::string& cause) const;
  /// The same for a character that does not belong, naming it.
  [[noreturn]] void fail_on_character(const char* at, const std::string& expected) const;

 private:
  static constexpr std::size_t block_bytes = 4096;

  [[nodiscard]] Text part(std::string_view part) const {
    Text text = *this;
    text.part_ = part;
    return text;
  }

  std::string_view file_;
  std::string_view part_;
  std::string_view source_;
  std::span<const std::size_t> index_;
};

/// Whether a line is surely words or a ruled line, and not cells with a typing mistake in them.
[[nodiscard]] bool is_prose(std::string_view line);

/// Whether a line starts with # and a letter, or is a # alone.
[[nodiscard]] bool is_hash_comment(std::string_view line);

/// What follows a tag such as #G and a blank at the start of a line, trimmed.
[[nodiscard]] std::optional<std::string_view> tagged(std::string_view line, std::string_view tag);

/// The text without the prose before and after its data. Data is any line that is not blank and
/// either passes `is_data` or is not prose; so prose between data stays, for a reader to refuse.
[[nodiscard]] Text without_prose(const Text& text,
                                 const std::function<bool(std::string_view)>& is_data);

}  // namespace hashlife
