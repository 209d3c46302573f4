// Mirek's Cellebration: one stream of runs over #L lines.
#include "base/strings.hpp"
#include "formats/codec.hpp"
#include "formats/runs.hpp"
#include "quadtree/tree.hpp"

namespace hashlife {
namespace {
namespace mcell {

std::string_view find_signature(const Text& text) {
  return text.find_line([](std::string_view line) { return starts_with_any_case(line, "#mcell"); });
}

void read(const Text& text, Reading& reading) {
  const std::string_view signature = find_signature(text);
  if (signature.empty()) text.fail(text.view().data(), "expected #MCell");
  const Text all = text.after(signature);
  const Text data =
      without_prose(all, [](std::string_view line) { return trim(line).starts_with('#'); });
  reading.note_skipped(all, data);

  std::string board;
  std::string_view wrap;
  std::string_view game = "Life";
  std::optional<RunReader> runs;
  for (std::string_view line : data) {
    const std::string_view key = take_word(line);
    const std::string_view value = trim(line);
    if (key == "#RULE" || key == "#GOLLY") {
      reading.set_rule(text, value);
      if (key == "#GOLLY") game = "Life";
    } else if (key == "#GAME") {
      game = value;
    } else if (key == "#BOARD") {
      board = to_lower(value);
      std::ranges::replace(board, 'x', ',');
    } else if (key == "#WRAP") {
      wrap = value;
    } else if (key == "#D") {
      reading.add_labelled_comment(line);
    } else if (key == "#L") {
      if (to_lower(game) != "life") {
        text.fail(game.data(), "the " + quote(game) + " family of rules is not supported");
      }
      if (!runs) runs.emplace(text, reading, Point{});
      runs->read(value);
    } else if (!key.empty() && !key.starts_with('#')) {
      text.fail(key.data(), "expected a line that starts with #");
    }
  }
  if (!runs) text.fail(signature.data(), "there are no #L lines; is the file truncated?");
  runs->finish();
  if (board.empty() || wrap.empty()) return;
  reading.grid = (wrap == "0" ? "P" : "T") + board;
  if (const std::optional<Rect> box = bounding_box(reading.store, reading.tree)) {
    reading.tree =
        shift(reading.store, reading.tree, -box->x - box->width / 2, -box->y - box->height / 2);
  }
}

}  // namespace mcell
}  // namespace

constexpr Codec mcell_codec{Format::mcell, "mcell", ".mcl",
                            [](const Text& text) { return !mcell::find_signature(text).empty(); },
                            mcell::read};

}  // namespace hashlife
