#include "viewer/status.hpp"

#include "hashlife/drawing.hpp"
#include "hashlife/warnings.hpp"
#include "viewer/cells.hpp"
#include "viewer/state_names.hpp"

namespace hashlife::viewer {
namespace {

using report::Json;

Json piece_json(const Editor& editor) {
  const std::optional<Piece>& piece = editor.piece();
  if (!piece) return nullptr;
  const Rect box = box_of(piece->cells());
  const Point corner = piece->corner();
  const auto [number, shape] = editor.piece_numbers();
  return {{"number", number},
          {"shape", shape},
          {"name", report::text_or_null(piece->source().metadata.name)},
          {"x", report::to_json(corner.x)},
          {"y", report::to_json(corner.y)},
          {"width", report::to_json(box.width)},
          {"height", report::to_json(box.height)},
          {"phase", piece->phase()},
          {"carrier", report::text_or_null(piece->carrier())},
          {"latest", editor.piece_is_latest()},
          {"source",
           editor.left_behind() ? report::to_json(piece->source().pattern.extent()) : Json()}};
}

/// Null under two states, which the page shades by density.
Json colours_json(const Rule& rule) {
  Json colours;
  for (int state = 0; rule.states() > 2 && state < rule.states(); ++state) {
    colours.push_back(rule.colour(state));
  }
  return colours;
}

}  // namespace

Json status_of(const Editor& editor) {
  const Draft& draft = editor.draft();
  const Metadata& metadata = editor.metadata();
  Json json = report::to_json(
      Document{editor.now(), {metadata.name, metadata.author, {}}, Format::rle, {}});
  json.erase("comments");
  json["area"] = report::to_json(fitted_area(editor.now()));
  json["full_rule"] = editor.now().rule().full_name();
  json["colours"] = colours_json(editor.now().rule());
  json["state_names"] = state_names(editor.now().rule());
  json["cautions"] = warnings_for_running(editor.now());
  json["opening"] = draft.opening;
  json["edition"] = draft.edition;
  json["handwork"] = draft.handwork;
  json["keyframes"] = Json::array();
  for (const Timeline::Keyframe& keyframe : draft.timeline.keyframes()) {
    json["keyframes"].push_back({{"generation", report::to_json(keyframe.cells.generation())},
                                 {"edition", keyframe.edition}});
  }
  json["can_undo"] = !editor.history().undo_label().empty();
  json["undo"] = report::text_or_null(editor.history().undo_label());
  json["redo"] = report::text_or_null(editor.history().redo_label());
  json["selection"] = report::to_json(draft.selection);
  if (draft.selection) {
    const Pattern selected = editor.selected();
    json["selection"]["population"] = report::to_json(selected.population());
    json["selection"]["empty"] = !selected.extent();
  }
  json["piece"] = piece_json(editor);
  json["can_paste"] = editor.can_paste();
  return json;
}

}  // namespace hashlife::viewer
