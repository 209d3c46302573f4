// Soups: random patterns that an id decides. Pure functions.
#pragma once

#include <string>
#include <string_view>

#include "engine/geometry/cells.hpp"

namespace hashlife {

struct SoupShape {
  int width = 16;
  int height = 16;
  double density = 0.5;
  std::string symmetry = "C1";

  friend bool operator==(const SoupShape&, const SoupShape&) = default;

  /// Throws InputError unless soups can have this shape.
  void check() const;
};

inline constexpr std::string_view soup_prefix = "soup:";

/// With the default shape, this is apgsearch's C1 soup.
[[nodiscard]] Cells make_soup(const SoupShape& shape, std::string_view id);

/// "soup:ID", or "soup:WxH:DENSITY:SYMMETRY:ID" where that is needed.
[[nodiscard]] std::string soup_source(const SoupShape& shape, std::string_view id);

/// Whether a text starts like those, or is a soup's address on Catagolue.
[[nodiscard]] bool names_soup(std::string_view text);

/// The RLE of the soup that such a text names; "soup:SYMMETRY:ID" is one of Catagolue's. Throws
/// InputError.
[[nodiscard]] std::string soup_rle(std::string_view source);

/// RLE without a header, on one line, of cells counted from (0, 0).
[[nodiscard]] std::string bare_rle(const Cells& cells);
/// The same under a header with this width and height.
[[nodiscard]] std::string framed_rle(Cell size, const Cells& cells);

}  // namespace hashlife
