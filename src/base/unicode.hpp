// UTF-8. All are pure functions.
#pragma once

#include <string>
#include <string_view>

namespace hashlife {

/// U+FFFD stands in for what is no character.
[[nodiscard]] std::string to_utf8(char32_t code);

/// Removes and returns the first character of a text that is not empty. A byte that starts no valid
/// sequence is read as Windows-1252, which includes Latin-1.
char32_t take_character(std::string_view& text);

[[nodiscard]] constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace hashlife
