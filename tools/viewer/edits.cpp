#include "viewer/edits.hpp"

#include <algorithm>
#include <climits>
#include <random>

#include "hashlife/error.hpp"
#include "hashlife/random.hpp"
#include "viewer/cells.hpp"
#include "viewer/snapshot.hpp"

namespace hashlife::viewer {
namespace {

/// The cells count from x and y, if the request has them. `toggle` erases them if all have the
/// state already.
void draw_stroke(Editor& editor, const Request& request, int state) {
  const Point origin = request.has("x") ? request.point() : Point{};
  const std::vector<Point> points = request.cells();
  const Pattern cells = Pattern(editor.universe(), points).shift(origin.x, origin.y);
  const bool toggled = request.has("toggle") && std::ranges::all_of(points, [&](const Point& at) {
                         return editor.now().state({origin.x + at.x, origin.y + at.y}) == state;
                       });
  editor.draw({cells, toggled ? 0 : state}, request.has("continued"));
}

void fill_at_random(Editor& editor, const Request& request) {
  constexpr int max_fill_side = 4096;
  const Point corner = request.point();
  const int width = request.small_count("width", max_fill_side);
  const int height = request.small_count("height", max_fill_side);
  const Pattern soup = random_pattern(editor.universe(), width, height, 0.35,
                                      std::to_string(std::random_device()()));
  editor.fill({corner.x, corner.y, width, height}, soup.shift(corner.x, corner.y));
}

/// The rule in use may have come with its pattern, and so be in no folder. It is sought there only
/// if it is asked for `afresh`.
Rule typed_rule(const Editor& editor, const Request& request) {
  const std::string_view text = request.body;
  const Rule present = editor.now().rule().unbounded();
  const std::size_t colon = text.find(':');
  if (request.has("afresh") || text.substr(0, colon) != present.full_name()) {
    return find_rule(text, editor.rule_folders());
  }
  return colon == std::string_view::npos ? present : present.with_grid(text.substr(colon + 1));
}

/// `to` names an edition to go back to. With `piece`, one that has just arrived counts as a step.
void undo(Editor& editor, const Request& request) {
  if (request.has("to")) {
    editor.undo_to(static_cast<std::uint64_t>(request.small_count("to", INT_MAX)));
  } else if (request.has("piece") && editor.piece_is_latest()) {
    editor.discard_piece();
  } else {
    editor.undo();
  }
}

/// Gives a new piece the middle x and y, if the request has them. With `carry`, it follows the
/// mouse of the tab that asks.
void bring_piece(Editor& editor, const Request& request, const std::function<void()>& arrive) {
  const std::optional<Point> middle =
      request.has("x") ? std::optional(request.point()) : std::nullopt;
  arrive();
  Piece& piece = editor.held_piece();
  piece.place(middle.value_or(piece.middle()), request.has("carry") ? request.tab() : "");
}

template <void (Editor::*Method)()>
void arriving(Editor& editor, const Request& request) {
  bring_piece(editor, request, [&] { (editor.*Method)(); });
}

/// With `carry`, it moves only a piece that still follows the mouse of the tab that asks.
void place_piece(Editor& editor, const Request& request) {
  Piece& piece = editor.held_piece();
  if (!request.has("carry")) {
    piece.place(request.point(), "");
  } else if (piece.carrier() == request.tab()) {
    piece.place(request.point(), request.tab());
  }
}

/// Where the piece is, unless x and y give its corner.
void put_piece(Editor& editor, const Request& request) {
  editor.put_down(request.has("x") ? request.point() : editor.held_piece().corner(),
                  {request.has("keep"), request.has("select")});
}

using Edit = void (*)(Editor&, const Request&);

template <void (Editor::*Method)()>
void plainly(Editor& editor, const Request& /*request*/) {
  (editor.*Method)();
}

// clang-format off
constexpr auto edits = std::to_array<std::pair<std::string_view, Edit>>({
    {"undo", undo},
    {"redo", plainly<&Editor::redo>},
    {"forget-history", plainly<&Editor::forget_history>},

    {"builtin", [](Editor& e, const Request& r) { e.open(builtin(e.universe(), r.body)); }},
    {"restore", [](Editor& e, const Request& r) { restore_snapshot(e, r.body); }},
    {"clear", plainly<&Editor::clear>},
    {"rule", [](Editor& e, const Request& r) { e.set_rule(typed_rule(e, r)); }},
    {"describe", [](Editor& e, const Request& r) { e.describe(metadata_in(r.body)); }},
    {"start-here", plainly<&Editor::start_here>},
    {"forget", plainly<&Editor::forget_later_edits>},

    {"draw", [](Editor& e, const Request& r) {
       draw_stroke(e, r, r.has("state") ? r.small_count("state", 255) : 1); }},
    {"erase", [](Editor& e, const Request& r) { draw_stroke(e, r, 0); }},
    {"fill", fill_at_random},

    {"select", [](Editor& e, const Request& r) { e.select(r.area()); }},
    {"select-all", [](Editor& e, const Request&) { e.select(e.now().extent()); }},
    {"deselect", [](Editor& e, const Request&) { e.select(std::nullopt); }},
    {"delete", plainly<&Editor::delete_selected>},
    {"turn", [](Editor& e, const Request& r) { e.turn(parse_turn(r.text("way"))); }},
    {"move", [](Editor& e, const Request& r) { e.move(r.integer("dx"), r.integer("dy")); }},

    {"paste", arriving<&Editor::float_copied>},
    {"lift", arriving<&Editor::lift_selected>},
    {"place", place_piece},
    {"next-phase", [](Editor& e, const Request&) { e.step_piece(true); }},
    {"last-phase", [](Editor& e, const Request&) { e.step_piece(false); }},
    {"put", put_piece},
    {"open-piece", plainly<&Editor::open_piece>},
    {"discard", plainly<&Editor::discard_piece>},
});
// clang-format on

}  // namespace

bool apply_edit(Editor& editor, const Request& request) {
  for (const auto& [action, edit] : edits) {
    if (action != request.action) continue;
    edit(editor, request);
    return true;
  }
  return false;
}

void float_document(Editor& editor, const Request& request, const Document& document) {
  bring_piece(editor, request, [&] { editor.float_pattern(document); });
}

}  // namespace hashlife::viewer
