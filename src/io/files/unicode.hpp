// UTF-8, and the encodings that the C library's iconv converts to it. All are pure functions.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace hashlife {

/// U+FFFD stands in for what is no character.
[[nodiscard]] std::string to_utf8(char32_t code);

/// Removes and returns the first character of a text that is not empty. A byte that starts no valid
/// sequence is read as Windows-1252, which includes Latin-1.
char32_t take_character(std::string_view& text);

struct Encoding {
  const char* name;  ///< iconv's.
  std::size_t unit_bytes;
};

/// UTF-16 or UTF-32: by the byte order mark, or else by the zeros that pad the first two ASCII
/// characters.
[[nodiscard]] std::optional<Encoding> wide_encoding_of(std::string_view bytes);

/// Passes the text to `put` in pieces. A byte order mark is kept, and U+FFFD stands in for what is
/// no character. Returns the bytes that it used, which leaves out a last character that is cut
/// short.
std::size_t convert_to_utf8(std::string_view bytes, const Encoding& encoding,
                            const std::function<void(std::string_view)>& put);

}  // namespace hashlife
