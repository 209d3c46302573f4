// The forms in which a needle is looked for, and those of what replaces it. Functions may throw
// Stopped.
#pragma once

#include <optional>
#include <vector>

#include "engine/geometry/cells.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife {

/// The needle in one phase and orientation. A form's *frame* starts one cell above and left of its
/// bounding box, so that it holds the dead ring too.
struct NeedleForm {
  /// A cell of the frame, and what it must be.
  struct Probe {
    std::uint16_t x;
    std::uint16_t y;
    bool alive;
  };

  Symmetry symmetry;
  std::int64_t phase;
  Cell start;   ///< The corner of this phase's box, counted from that of the needle as given.
  Cell frame;   ///< Its corner, counted likewise, after the turn.
  Cells cells;  ///< In the frame.
  std::vector<Probe> probes;  ///< The first is alive.
};

struct Needle {
  /// With the rule and the generation of `haystack`, which has two states. Throws InputError.
  Needle(const Pattern& needle, const Pattern& haystack, bool exact);

  /// For each form, what takes its place, in its frame. Throws InputError.
  [[nodiscard]] std::vector<Cells> forms_of(const Pattern& replacement) const;

  Rule rule;
  Point corner;  ///< Of its bounding box as given.
  bool odd;      ///< The parity of its generation.
  std::optional<std::int64_t> period;
  std::vector<NeedleForm> forms;  ///< No two have the same cells.
  std::int64_t frame_side = 0;    ///< The longest of any.
};

}  // namespace hashlife
