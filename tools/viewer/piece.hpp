#pragma once

#include <optional>

#include "hashlife/formats.hpp"

namespace hashlife::viewer {

/// Cells that float over the document until they are put down. Where they float is up to each view.
class Piece {
 public:
  /// They will run under `rule`, whatever their own. Throws InputError if there are none.
  Piece(Document source, const Rule& rule);

  /// The bounding box starts at (0, 0).
  [[nodiscard]] const Pattern& cells() const { return cells_; }
  [[nodiscard]] const Document& source() const { return source_; }
  /// The generations by which it has been stepped.
  [[nodiscard]] int phase() const { return phase_; }

  void turn(Symmetry symmetry);
  /// One generation on or back, but not before the first. Throws InputError if it would die.
  void step(bool forwards);

 private:
  Document source_;
  Pattern first_phase_;
  Pattern cells_;
  int phase_ = 0;
};

}  // namespace hashlife::viewer
