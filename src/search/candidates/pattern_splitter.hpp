#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

namespace hashlife {

/// Cuts a text into its patterns as it comes, without reading them. Where the text arrived in
/// pieces makes no difference. Not thread-safe.
///
/// RLE ends at its `!`, and an apgcode or a soup id with its line, so these are ready at once.
/// Other formats end where the next pattern starts. Stray text is passed on as if it were a
/// pattern, so that it is reported; but not at the very end after RLE, where files keep their
/// remarks.
class PatternSplitter {
 public:
  /// A longer pattern is cut off a little after this.
  static constexpr std::size_t max_bytes = std::size_t{2} << 20;

  void add(std::string_view text);
  void end();

  /// The patterns that are complete. The caller takes them from the front.
  [[nodiscard]] std::deque<std::string>& ready() { return ready_; }

 private:
  enum class Open : std::uint8_t { nothing, headed_rle, bare_rle, marked_format, other };

  [[nodiscard]] bool in_rle() const { return open_ == Open::headed_rle || open_ == Open::bare_rle; }
  [[nodiscard]] bool is_comment(std::string_view line) const;
  /// Returns any rest of the line that belongs to the next pattern.
  std::string_view add_line(std::string_view line);
  std::string_view add_rle(std::string_view line);
  void end_line();
  void start(Open kind);
  void append(std::string_view line);
  void finish();

  std::string line_;
  int returns_ = 0;       // The CRs just read.
  std::string comments_;  // They go with the data that follows.
  std::string pattern_;
  Open open_ = Open::nothing;
  Open last_ = Open::nothing;
  std::deque<std::string> ready_;
};

}  // namespace hashlife
