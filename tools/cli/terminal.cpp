#include "cli/terminal.hpp"

#include <absl/strings/str_replace.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <thread>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/watchdog.hpp"
#include "hashlife/drawing.hpp"
#include "report/wording.hpp"

namespace hashlife::cli {
namespace {

/// The columns and lines that a picture may take, leaving room for its caption.
std::array<int, 2> room_in_terminal() {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col < 8 || window.ws_row < 4) {
    return {120, 60};
  }
  return {window.ws_col, window.ws_row - 2};
}

/// A character shows two square pixels as half blocks, or eight as Braille dots.
std::string glyph(const Raster& raster, int column, int line, bool braille) {
  const auto lit = [&](int x, int y) {
    return x < raster.width && y < raster.height &&
           raster.shades[static_cast<std::size_t>(std::ptrdiff_t{y} * raster.width + x)] != 0;
  };
  if (!braille) {
    return std::array{" ", "▀", "▄", "█"}.at((lit(column, 2 * line) ? 1U : 0U) +
                                             (lit(column, 2 * line + 1) ? 2U : 0U));
  }
  constexpr std::array dots{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  int code = 0;
  for (int i = 0; const int dot : dots) {
    if (lit(2 * column + i % 2, 4 * line + i / 2)) code |= dot;
    ++i;
  }
  if (code == 0) return " ";
  return {'\xE2', static_cast<char>(0xA0 | code >> 6), static_cast<char>(0x80 | (code & 0x3F))};
}

/// The alternate screen, without a cursor, for as long as this lives.
class FullScreen {
 public:
  FullScreen() { print("\x1B[?1049h\x1B[?25l"); }
  FullScreen(const FullScreen&) = delete;
  FullScreen& operator=(const FullScreen&) = delete;
  ~FullScreen() {
    std::ignore = std::fputs(leave, stdout);
    std::ignore = std::fflush(stdout);
  }

 private:
  static constexpr const char* leave = "\x1B[?25h\x1B[?1049l";
  LastWords last_words_{leave};
};

/// All that the terminal shows at one cell to a half block, or more if `wanted` needs it.
Rect screenful_round(const Rect& wanted) {
  const auto [columns, lines] = room_in_terminal();
  Rect area{0, 0, columns, 2 * lines};
  while (area.width < wanted.width || area.height < wanted.height) {
    area = {0, 0, 2 * area.width, 2 * area.height};
  }
  // Zoomed out, an area can straddle one more pixel each way.
  if (area.width > 2 * columns) {
    area = {0, 0, area.width - area.width / columns, area.height - area.height / lines};
  }
  return {wanted.x - (area.width - wanted.width) / 2, wanted.y - (area.height - wanted.height) / 2,
          area.width, area.height};
}

}  // namespace

std::string draw_in_text(const Pattern& pattern, const std::optional<Rect>& area) {
  const auto [columns, lines] = room_in_terminal();
  const Rect shown = area ? *area : fitted_area(pattern);
  const bool braille = shown.width > columns || shown.height > 2 * lines;
  const int across = braille ? 2 : 1;
  const Raster raster = rasterise_to_fit(pattern, shown, across * columns, 2 * across * lines);
  std::string text;
  for (int line = 0; 2 * across * line < raster.height; ++line) {
    std::string row;
    for (int column = 0; across * column < raster.width; ++column) {
      row += glyph(raster, column, line, braille);
    }
    text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  }
  text += "Generation " + report::abbreviated(pattern.generation()) + ", population " +
          report::abbreviated(pattern.population());
  if (raster.level > 0) text += ", scale 1:" + report::abbreviated(Integer(1) << raster.level);
  return text + '\n';
}

Exit play(Pattern pattern, const Playback& playback, const Control& control) {
  using Clock = std::chrono::steady_clock;
  const auto interval = std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(1 / playback.frames_per_second));
  const bool bounded = pattern.rule().grid().has_value();
  std::optional<Rect> area = playback.area;
  std::string frame;
  bool finished = false;
  {
    std::optional<FullScreen> screen;
    if (can_redraw(STDOUT_FILENO)) screen.emplace();
    for (Integer done = 0; !control.should_stop(); done += playback.step) {
      const Clock::time_point next = Clock::now() + interval;
      if (!bounded && (!area || playback.follow)) area = screenful_round(fitted_area(pattern));
      frame = draw_in_text(pattern, area);
      print(screen ? "\x1B[H" + absl::StrReplaceAll(frame, {{"\n", "\x1B[K\n"}}) + "\x1B[J"
                   : frame);
      finished = playback.generations && done + playback.step > *playback.generations;
      if (finished) break;
      pattern = pattern.advance(playback.step, control);
      while (Clock::now() < next && !control.should_stop()) {
        std::this_thread::sleep_for(
            std::min<Clock::duration>(next - Clock::now(), std::chrono::milliseconds(50)));
      }
    }
    if (!screen) frame.clear();
  }
  print(frame);
  return finished ? Exit::done : exit_for_stop(control);
}

}  // namespace hashlife::cli
