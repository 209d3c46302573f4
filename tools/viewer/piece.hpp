#pragma once

#include <string>

#include "hashlife/formats.hpp"

namespace hashlife::viewer {

/// Cells that float over the document until they are put down.
class Piece {
 public:
  /// They start where they are in `source`, and will run under `rule`, whatever their own. Throws
  /// InputError if there are none.
  Piece(Document source, const Rule& rule);

  /// The bounding box starts at (0, 0).
  [[nodiscard]] const Pattern& cells() const { return cells_; }
  [[nodiscard]] const Document& source() const { return source_; }
  /// The generations by which it has been stepped.
  [[nodiscard]] int phase() const { return phase_; }

  /// The cell of the document about which it turns and changes phase.
  [[nodiscard]] const Point& middle() const { return middle_; }
  /// Where its top-left corner is in the document.
  [[nodiscard]] Point corner() const;
  /// The tab whose mouse it follows; empty if it lies still.
  [[nodiscard]] const std::string& carrier() const { return carrier_; }
  /// Whether, with its corner here, it is its source unchanged.
  [[nodiscard]] bool is_as_it_came(const Point& corner) const;

  void place(Point middle, std::string carrier);
  void turn(Symmetry symmetry);
  /// One generation on or back, but not before the first. Throws InputError if it would die.
  void step(bool forwards);

 private:
  Document source_;
  Pattern first_phase_;
  Pattern cells_;
  int phase_ = 0;
  bool turned_ = false;
  Point middle_;
  std::string carrier_;
};

}  // namespace hashlife::viewer
