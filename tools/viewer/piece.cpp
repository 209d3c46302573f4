#include "viewer/piece.hpp"

#include "hashlife/error.hpp"
#include "viewer/cells.hpp"

namespace hashlife::viewer {

Piece::Piece(Document source, const Rule& rule)
    : source_(std::move(source)),
      first_phase_(at_origin(forced_into(source_.pattern, rule.unbounded()))),
      cells_(first_phase_) {
  if (!cells_.extent()) throw InputError("there are no live cells in it");
}

void Piece::turn(Symmetry symmetry) {
  const Pattern first_phase = first_phase_.transform(symmetry);
  cells_ = at_origin(cells_.transform(symmetry));
  first_phase_ = first_phase;
}

void Piece::step(bool forwards) {
  if (!forwards && phase_ == 0) return;
  const Pattern next = forwards ? cells_.advance(1) : first_phase_.advance(phase_ - 1);
  if (next.empty()) throw InputError("it dies in the next generation");
  cells_ = at_origin(next);
  phase_ += forwards ? 1 : -1;
}

}  // namespace hashlife::viewer
