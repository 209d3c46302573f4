// Not StrFormat: it allocates in a destructor, so a failed allocation would end the program.
#include <absl/strings/str_cat.h>
#include <absl/strings/substitute.h>

#include <map>

#include "engine/pattern/engine.hpp"
#include "io/drawing/layout.hpp"
#include "io/files/unicode.hpp"

namespace hashlife {
namespace {

std::string hex_colour(const Colour& colour) {
  return absl::StrCat("#",
                      absl::Hex(colour[0] << 16 | colour[1] << 8 | colour[2], absl::kZeroPad6));
}

/// A path of horizontal runs for each shade or state. Sixteen shades are enough, and make longer
/// runs.
std::map<std::uint8_t, std::string> runs_by_shade(const Pattern& pattern, const Rect& area,
                                                  const Layout& layout) {
  std::map<std::uint8_t, std::string> paths;
  const int blur = is_coloured(pattern.rule()) ? 0 : 15;
  int y = 0;
  layout.for_each_row(pattern, area, [&](std::span<const std::uint8_t> row) {
    const auto shade_at = [&](std::size_t x) {
      return static_cast<std::uint8_t>(row[x] == 0 ? 0 : row[x] | blur);
    };
    for (std::size_t x = 0, end = 0; x < row.size(); x = end) {
      const std::uint8_t shade = shade_at(x);
      while (end < row.size() && shade_at(end) == shade) ++end;
      if (shade != 0) {
        absl::SubstituteAndAppend(&paths[shade], "M$0 $1h$2v1h-$3z", x, y, end - x, end - x);
      }
    }
    ++y;
  });
  return paths;
}

std::string draw_svg(const Pattern& pattern, const PictureOptions& options) {
  const Rect area = options.area ? *options.area : fitted_area(pattern);
  const Layout layout(area, options);
  const Palette palette = palette_of(pattern.rule(), options.theme);
  std::string svg = absl::Substitute(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="$0" height="$1" viewBox="0 0 $2 $3" shape-rendering="crispEdges">)"
      "\n",
      layout.columns * layout.cell_size, layout.rows * layout.cell_size, layout.columns,
      layout.rows);
  if (!options.title.empty()) svg += "<title>" + escape_markup(options.title) + "</title>\n";
  absl::SubstituteAndAppend(&svg, "<rect width=\"$0\" height=\"$1\" fill=\"$2\"/>\n",
                            layout.columns, layout.rows, hex_colour(palette[0]));
  for (const auto& [shade, path] : runs_by_shade(pattern, area, layout)) {
    absl::SubstituteAndAppend(&svg, "<path fill=\"$0\" d=\"$1\"/>\n", hex_colour(palette[shade]),
                              path);
  }
  if (layout.grid_lines) {
    std::string lines;
    for (int x = 0; x <= layout.columns; ++x) {
      absl::SubstituteAndAppend(&lines, "M$0 0v$1", x, layout.rows);
    }
    for (int y = 0; y <= layout.rows; ++y) {
      absl::SubstituteAndAppend(&lines, "M0 $0h$1", y, layout.columns);
    }
    absl::SubstituteAndAppend(&svg, "<path stroke=\"$0\" stroke-width=\"$1\" d=\"$2\"/>\n",
                              hex_colour(palette[grid_index(pattern.rule())]),
                              1.0 / layout.cell_size, lines);
  }
  return std::move(svg) + "</svg>\n";
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char32_t code = take_character(text);
    if (std::u32string_view(U"&<>\"'").find(code) != std::u32string_view::npos) {
      safe += "&#" + std::to_string(code) + ";";
    } else {
      // XML has no way to write these at all.
      safe +=
          (code < ' ' && code != '\n') || code == 0xFFFE || code == 0xFFFF ? " " : to_utf8(code);
    }
  }
  return safe;
}

std::string to_svg(const Pattern& pattern, const PictureOptions& options) {
  return Access(pattern).store().build([&] { return draw_svg(pattern, options); });
}

}  // namespace hashlife
