// Patterns drawn with text.
#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife::cli {

/// The area, or by default the whole pattern, zoomed out as far as the terminal needs.
[[nodiscard]] std::string draw_in_text(const Pattern& pattern, const std::optional<Rect>& area);

struct Playback {
  std::optional<Integer> generations;  ///< By default it plays until interrupted.
  Integer step = 1;
  double frames_per_second = 15;
  std::optional<Rect> area;
  bool follow = false;
};

/// Animates a pattern on standard output, and leaves the terminal as it was with the last frame.
[[nodiscard]] Exit play(Pattern pattern, const Playback& playback, const Control& control);

}  // namespace hashlife::cli
