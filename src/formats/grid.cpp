// A bare picture in text: one character to a cell, one line to a row.
#include <algorithm>

#include "base/numbers.hpp"
#include "base/strings.hpp"
#include "formats/codec.hpp"
#include "quadtree/scan.hpp"

namespace hashlife {
namespace {
namespace grid {

constexpr std::string_view live_symbols = "1oO*#";

bool is_live(char c) { return c == '1' || c == 'o' || c == 'O' || c == '*' || c == '#'; }
bool is_dead(char c) { return c == '0' || c == '.' || c == ' '; }

bool recognise(const Text& text) {
  const Text data = without_prose(text, is_grid_row);
  std::size_t rows = 0;
  std::size_t strange = 0;
  bool alive = false;
  for (const std::string_view line : data) {
    if (trim(line).empty()) continue;
    ++(is_grid_row(line) ? rows : strange);
    alive = alive || (is_grid_row(line) && line.find_first_of(live_symbols) != npos);
  }
  // Prose has lines such as "..." and "***" of its own.
  const bool alone = data.view().size() == text.view().size();
  return rows >= strange && (alone ? rows > 0 : rows > 1 && alive);
}

void read(const Text& text, Reading& reading) {
  read_grid_rows(text, reading, [](std::string_view /*line*/) { return false; });
}

}  // namespace grid
}  // namespace

bool is_grid_row(std::string_view line) {
  return std::ranges::all_of(trim(line),
                             [](char c) { return grid::is_live(c) || grid::is_dead(c); });
}

void read_grid_rows(const Text& text, Reading& reading, bool (*is_comment)(std::string_view)) {
  const Text data = without_prose(
      text, [&](std::string_view line) { return is_grid_row(line) || is_comment(trim(line)); });
  reading.note_skipped(text, data);

  // Spaces are cells, but a tab can only be indentation, and only if every row has the same.
  std::optional<std::string_view> indentation;
  TreeBuilder builder(reading.store, {});
  std::int64_t y = 0;
  std::array<std::int64_t, 2> size{};
  for (std::string_view line : data) {
    if (is_comment(trim(line))) continue;
    if (!trim(line).empty()) {
      const std::string_view blanks = line.substr(0, line.find_first_not_of(" \t"));
      const std::string_view tabs = blanks.substr(0, blanks.rfind('\t') + 1);
      if (indentation.value_or(tabs) != tabs) {
        text.fail(line.data(),
                  "the rows are indented with different tabs, so their cells cannot be lined up");
      }
      indentation = tabs;
      line = line.substr(tabs.size(), line.find_last_not_of(" \t") + 1 - tabs.size());
      for (std::size_t x = 0; x < line.size(); ++x) {
        if (grid::is_live(line[x])) {
          builder.add({y, static_cast<std::int64_t>(x), 1});
        } else if (!grid::is_dead(line[x])) {
          text.fail_on_character(&line[x],
                                 "a live cell (1 o O * #) or a dead one (0 . or a space)");
        }
      }
      size = {std::max(size[0], std::ssize(line)), y + 1};
    }
    ++y;
  }
  reading.tree = builder.finish();
  reading.frame = size;
}

void write_grid_rows(const Writing& writing, Sink& out, std::string_view dead,
                     std::string_view live, std::string_view separator) {
  writing.check_drawable();
  const std::int64_t width = std::max<std::int64_t>(1, narrow(writing.box.width));
  std::int64_t x = 0;
  std::int64_t y = 0;
  const auto put = [&](std::string_view symbol) {
    out << symbol << (++x < width ? separator : "\n");
    if (x == width) {
      x = 0;
      ++y;
    }
  };
  for_each_run(writing.store, writing.tree, {writing.box.x, writing.box.y}, [&](const Run& run) {
    while (y < run.y || x < run.x) put(dead);
    for (std::int64_t i = 0; i < run.length; ++i) put(live);
  });
  while (x != 0 || y == 0) put(dead);
}

constexpr Codec grid_codec{Format::grid, "grid", ".txt", grid::recognise, grid::read};

}  // namespace hashlife
