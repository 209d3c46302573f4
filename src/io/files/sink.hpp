#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace hashlife {

/// Collects a writer's text, and passes it on in large pieces. Not thread-safe.
class Sink {
 public:
  using Consumer = std::function<void(std::string_view)>;

  /// The most that may be written at a cursor().
  static constexpr std::size_t max_piece = 256;

  explicit Sink(Consumer consumer) : consumer_(std::move(consumer)) {}

  Sink& operator<<(std::string_view text);
  Sink& operator<<(char c) { return *this << std::string_view(&c, 1); }
  Sink& operator<<(std::int64_t number);

  /// For hot loops: write at the cursor, then say where the text ends.
  [[nodiscard]] char* cursor() {
    if (used_ + max_piece > buffer_.size()) flush();
    return &buffer_[used_];
  }
  void advance_to(const char* end) { used_ = static_cast<std::size_t>(end - buffer_.data()); }

  void flush();

 private:
  Consumer consumer_;
  std::string buffer_ = std::string(std::size_t{1} << 16, 0);
  std::size_t used_ = 0;
};

/// Calls write(sink), and gives the consumer the text, gzipped if asked.
void write_through(const Sink::Consumer& consumer, bool gzip,
                   const std::function<void(Sink&)>& write);

}  // namespace hashlife
