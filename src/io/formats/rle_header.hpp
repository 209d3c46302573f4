// The header line of RLE, in the spellings of all the programs that write it. Pure functions.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "io/formats/text.hpp"

namespace hashlife {

/// Its views are into the line.
struct RleHeader {
  /// Reads the fields that the line starts with.
  explicit RleHeader(std::string_view line);

  std::array<std::int64_t, 2> size{};
  std::string_view rule;    ///< With any remark after it.
  std::string_view unread;  ///< Words that are neither fields nor cells.
  std::string_view data;    ///< Cells follow in the same line if line breaks were lost.
  bool sized = false;       ///< It gives a width, and a height or a rule.
  bool usual = false;       ///< It starts with x = and y =, as nothing but a header does.
};

/// Whether `line`, a trimmed line of the text, is a header.
[[nodiscard]] bool is_rle_header(const Text& text, std::string_view line);

/// From the first header to the end of its line; a null view if there is none.
[[nodiscard]] std::string_view find_rle_header(const Text& text);

/// Whether a line, up to any !, is runs of b and o.
[[nodiscard]] bool is_rle_body(std::string_view line);

/// Whether a trimmed line is such runs, ends with the !, and cannot be a word such as "boo!".
[[nodiscard]] bool ends_bare_rle(std::string_view line);

}  // namespace hashlife
