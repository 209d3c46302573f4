#include "viewer/piece.hpp"

#include "hashlife/error.hpp"
#include "viewer/cells.hpp"

namespace hashlife::viewer {

Piece::Piece(Document source, const Rule& rule)
    : source_(std::move(source)),
      first_phase_(at_origin(forced_into(source_.pattern, rule.unbounded()))),
      cells_(first_phase_) {
  if (!cells_.extent()) throw InputError("there are no live cells in it");
  const Rect box = box_of(source_.pattern);
  middle_ = {box.x + box.width / 2, box.y + box.height / 2};
}

Point Piece::corner() const {
  const Rect box = box_of(cells_);
  return {middle_.x - box.width / 2, middle_.y - box.height / 2};
}

bool Piece::is_as_it_came(const Point& corner) const {
  const Rect box = box_of(source_.pattern);
  return !turned_ && phase_ == 0 && corner.x == box.x && corner.y == box.y;
}

void Piece::place(Point middle, std::string carrier) {
  middle_ = std::move(middle);
  carrier_ = std::move(carrier);
}

void Piece::turn(Symmetry symmetry) {
  const Pattern first_phase = first_phase_.transform(symmetry);
  cells_ = at_origin(cells_.transform(symmetry));
  first_phase_ = first_phase;
  turned_ = true;
}

void Piece::step(bool forwards) {
  if (!forwards && phase_ == 0) return;
  const Pattern next = forwards ? cells_.advance(1) : first_phase_.advance(phase_ - 1);
  if (next.empty()) throw InputError("it dies in the next generation");
  cells_ = at_origin(next);
  phase_ += forwards ? 1 : -1;
}

}  // namespace hashlife::viewer
