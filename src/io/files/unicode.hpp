// UTF-8 and the encodings that are converted to it, by way of ICU. All are pure functions.
//
// ICU's statistical detector is not used: a pattern has too little prose for it, and it takes
// Western names such as Muñoz for Latin-2.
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

/// UTF-16 or UTF-32, in one byte order.
struct WideEncoding {
  const char* name;  ///< ICU's.
  std::size_t unit_bytes;
};

/// By the byte order mark, or else by the zeros that pad the first two ASCII characters.
[[nodiscard]] std::optional<WideEncoding> wide_encoding_of(std::string_view bytes);

/// Passes the text to `put` in pieces. A byte order mark is kept, and U+FFFD stands in for what is
/// no character.
void convert_to_utf8(std::string_view bytes, const WideEncoding& encoding,
                     const std::function<void(std::string_view)>& put);

}  // namespace hashlife
