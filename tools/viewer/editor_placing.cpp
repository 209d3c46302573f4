// The Editor's selection and its floating piece.
#include "hashlife/error.hpp"
#include "hashlife/warnings.hpp"
#include "viewer/editor.hpp"

namespace hashlife::viewer {

const Rect& Editor::selection() const {
  const std::optional<Rect>& area = draft().selection;
  if (!area) throw InputError("nothing is selected");
  return *area;
}

const Layers* Editor::layers() const {
  const std::optional<Layers>& layers = draft().layers;
  if (!layers || layers->edition != draft().edition) return nullptr;
  return layers->rest.generation() == now().generation() ? &*layers : nullptr;
}

Pattern Editor::selected() const {
  return layers() != nullptr ? layers()->selected : now().crop(selection());
}

Pattern Editor::unselected() const {
  return layers() != nullptr ? layers()->rest : now() - selected();
}

void Editor::select(const std::optional<Rect>& area) {
  history_.present().selection = area;
  history_.present().layers.reset();
  if (gesture_ == Gesture::move) gesture_ = Gesture::none;
}

void Editor::select_layer(const Region& region, const Pattern& rest) {
  const Pattern blank = Pattern(universe_, {}, now().rule()).with_generation(now().generation());
  history_.present().layers = Layers{blank | region.cells, rest, draft().edition};
  history_.present().selection = region.area;
}

void Editor::delete_selected() { edit(unselected(), Pattern(universe_), "deleting"); }

void Editor::copy(const Pattern& cells) {
  if (cells.extent()) copied_ = cells.copy_to(piece_universe_);
}

void Editor::turn(Symmetry symmetry) {
  if (piece_) {
    piece_->turn(symmetry);
    ++shape_number_;
    return;
  }
  const Region region = turned({selected(), selection()}, symmetry);
  const Pattern rest = unselected();
  if (!surely_same(rest | region.cells, now())) commit(edited(rest, region.cells, true), "turning");
  select_layer(region, rest);
}

void Editor::move(const Integer& dx, const Integer& dy) {
  if (piece_) {
    piece_->place({piece_->middle().x + dx, piece_->middle().y + dy}, "");
    return;
  }
  const Rect& from = selection();
  const Region region{selected().shift(dx, dy),
                      {from.x + dx, from.y + dy, from.width, from.height}};
  const Pattern rest = unselected();
  if (region.cells.extent() && !surely_same(rest | region.cells, now())) {
    Draft next = edited(rest, region.cells, true);
    if (gesture_ == Gesture::move) {
      history_.present() = std::move(next);
    } else {
      commit(std::move(next), "moving");
    }
    gesture_ = Gesture::move;
  }
  select_layer(region, rest);
}

Piece& Editor::held_piece() {
  if (!piece_) throw InputError("nothing is floating");
  return *piece_;
}

void Editor::float_pattern(const Document& document) {
  Piece piece(document, now().rule());
  drop_piece("another took its place");
  const bool flattened = loses_states(document.pattern, piece.cells());
  piece_ = std::move(piece);
  piece_is_latest_ = true;
  ++piece_number_;
  notice_all(document.warnings);
  // Text that names no rule is read as Life, so only another rule is worth a word.
  const Rule& own = document.pattern.rule();
  const Rule& here = now().rule();
  if (flattened || (own.name() != here.name() && own != Rule())) {
    notices_.push_back({"It was made for " + own.full_name() + ", and the rule here is " +
                            here.full_name() +
                            (flattened ? ", so it has only its live cells." : "."),
                        "open-piece"});
  }
}

void Editor::float_copied() {
  if (!copied_) throw InputError("nothing has been copied");
  float_pattern({*copied_, {}, Format::rle, {}});
}

void Editor::lift_selected() {
  Pattern rest = unselected();
  float_pattern({selected().copy_to(piece_universe_), {}, Format::rle, {}});
  left_behind_ = std::move(rest);
}

void Editor::step_piece(bool forwards) {
  const std::vector<std::string> warnings = warnings_for_running(held_piece().cells());
  held_piece().step(forwards);
  ++shape_number_;
  if (forwards) notice_all(warnings);
}

void Editor::put_down(const Point& corner, Putting putting) {
  const Piece& piece = held_piece();
  const Pattern placed = piece.cells().shift(corner.x, corner.y);
  // A piece that is stamped while it is being moved stays at its source too.
  const bool moves = left_behind_ && !putting.keep;
  const Pattern rest = moves ? left_behind_.value_or(now()) : now();
  const bool stays = left_behind_ && piece.is_as_it_came(corner);
  std::optional<Draft> next;
  if (!stays && !surely_same(rest | placed, now())) next = edited(rest, placed, moves);
  left_behind_.reset();
  if (next) commit(std::move(*next), moves ? "moving" : "adding");
  gesture_ = Gesture::none;
  if (putting.keep) {
    if (putting.select) select(std::nullopt);
    return;
  }
  discard_piece();
  if (moves || putting.select) select_layer({placed, box_of(placed)}, rest);
}

void Editor::open_piece() {
  Document source = held_piece().source();
  source.warnings.clear();
  // It is copied first, so that the piece is still there if memory runs out.
  source.pattern = source.pattern.copy_to(universe_);
  discard_piece();
  open(source);
}

void Editor::drop_piece(const std::string& cause) {
  if (!piece_) return;
  notices_.push_back(
      {(left_behind_ ? "The move was taken back, since " : "What floated was thrown away, since ") +
       cause + "."});
  discard_piece();
}

void Editor::discard_piece() {
  piece_.reset();
  left_behind_.reset();
}

}  // namespace hashlife::viewer
