// Text helpers on std::string_view, which Debian's Abseil does not accept. All are pure functions.
#pragma once

#include <absl/strings/ascii.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hashlife {

inline constexpr auto npos = std::string_view::npos;

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
/// Whether a byte of UTF-8 is other than the first of its character.
[[nodiscard]] constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }
[[nodiscard]] inline char to_lower(char c) {
  return absl::ascii_tolower(static_cast<unsigned char>(c));
}

/// Whether the text is one or more decimal digits.
[[nodiscard]] bool all_digits(std::string_view text);

/// A decimal number with an optional sign; empty for other text and on overflow.
[[nodiscard]] std::optional<std::int64_t> parse_int64(std::string_view text);

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string to_lower(std::string_view text);

/// `prefix` must be in lower case.
[[nodiscard]] bool starts_with_any_case(std::string_view text, std::string_view prefix);

/// Keeps empty pieces.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// Removes the first blank-separated word from `text` and returns it.
std::string_view take_word(std::string_view& text);

/// The text in single quotes for a message: cut short, with control characters escaped.
[[nodiscard]] std::string quote(std::string_view text);

}  // namespace hashlife
