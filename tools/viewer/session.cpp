#include "viewer/session.hpp"

#include <algorithm>
#include <random>

#include "hashlife/hashlife.hpp"
#include "report/analysis_text.hpp"
#include "report/json.hpp"
#include "viewer/cells.hpp"

namespace hashlife::viewer {
namespace {

using report::Json;

/// The most pixels along a side of a frame, and cells along a side of a random fill.
constexpr int max_side = 4096;
/// Anything larger is a file for the command line to write.
constexpr int max_exported_cells = 20'000'000;

Pattern filled_at_random(const Pattern& pattern, const Request& request) {
  const Point corner = request.point();
  const int width = request.small_count("width", max_side);
  const int height = request.small_count("height", max_side);
  const Pattern soup = random_pattern(pattern.universe(), width, height, 0.35,
                                      std::to_string(std::random_device()()));
  return within_grid((pattern - pattern.crop({corner.x, corner.y, width, height})) |
                     soup.shift(corner.x, corner.y));
}

Reply json_reply(const Json& json, int status = 200) {
  return {status, "application/json", report::json_line(json)};
}

Resources share_of(const Resources& resources, std::size_t parts) {
  const Resources all = resources.resolved();
  return {all.memory_bytes / parts, all.threads};
}

}  // namespace

Session::Session(const Document& document, const Resources& resources, Settings settings)
    : side_resources_(share_of(resources, 4)),
      settings_(std::move(settings)),
      universe_(share_of(resources, 2)),
      state_{document.pattern.copy_to(universe_), {}, document.metadata},
      shown_(state_.current) {
  state_.edits.push_back(state_.current);
}

Reply Session::handle(const Request& request) {
  try {
    return dispatch(request);
  } catch (const InputError& error) {
    return json_reply({{"error", error.what()}}, 400);
  } catch (const std::exception& error) {
    return json_reply({{"error", error.what()}}, 500);
  }
}

Reply Session::dispatch(const Request& request) {
  if (request.action == "frame") return frame(request);
  if (request.action == "settings") return settings();
  if (request.action == "cancel") {
    cancelled_ = true;
    return json_reply(Json::object());
  }
  const std::scoped_lock lock(change_mutex_);
  cancelled_ = false;
  if (closed_) cancelled_ = true;
  if (request.action == "analyse") return analysis();
  if (request.action != "export") return change(request);
  const Format format = parse_format(request.text("format"));
  if (format != Format::macrocell &&
      (format != Format::rle || state_.current.population() > max_exported_cells)) {
    throw InputError("the viewer saves RLE up to 20 million cells, and macrocell of any size");
  }
  return {200, "text/plain; charset=utf-8", to_text(state_.current, {format, state_.metadata})};
}

/// The first line gives the first pixel's cell; a byte for each pixel follows.
Reply Session::frame(const Request& request) {
  const std::scoped_lock lock(picture_mutex_);
  const Raster raster =
      rasterise(shown_, request.point(), request.small_count("level", 100'100),
                request.small_count("width", max_side), request.small_count("height", max_side));
  std::string body =
      raster.corner.x.str() + " " + raster.corner.y.str() + " " + shown_.generation().str() + "\n";
  body.append(reinterpret_cast<const char*>(raster.shades.data()), raster.shades.size());
  return {200, "application/octet-stream", std::move(body)};
}

Reply Session::change(const Request& request) {
  const std::string& action = request.action;
  const Pattern current = state_.current;
  std::vector<std::string> warnings;
  if (action == "go") {
    go_to(request.integer("generation"));
  } else if (action == "step") {
    go_to(current.generation() + request.integer("by"));
  } else if (action == "reset") {
    go_to(state_.edits.front().generation());
  } else if (action == "draw" || action == "erase") {
    const Pattern stroke(universe_, request.cells());
    edit(action == "draw" ? within_grid(current | stroke) : current - stroke,
         !request.parameters.contains("continued"));
  } else if (action == "fill") {
    edit(filled_at_random(current, request));
  } else if (action == "clear") {
    replace({Pattern(universe_, {}, current.rule()), {}, Format::rle, {}});
  } else if (action == "rule") {
    const std::optional<Pattern> placed = under_rule(current, Rule(request.body));
    if (!placed) throw InputError("the pattern does not fit the grid");
    edit(*placed);
  } else if (action == "load" || action == "builtin") {
    const Document document = action == "load" ? parse(universe_, request.body, {}, "The text")
                                               : builtin(universe_, request.body);
    replace(document);
    warnings = document.warnings;
  } else if (action == "undo" && !undo_.empty()) {
    state_ = std::move(undo_.back());
    undo_.pop_back();
  } else if (action != "status" && action != "undo") {
    return json_reply({{"error", "no such action"}}, 404);
  }
  show(state_.current);
  return status(warnings);
}

void Session::show(const Pattern& pattern) {
  const std::scoped_lock lock(picture_mutex_);
  shown_ = pattern;
}

void Session::remember() {
  constexpr std::size_t max_undo = 200;
  if (undo_.size() == max_undo) undo_.erase(undo_.begin());
  undo_.push_back(state_);
}

void Session::edit(const Pattern& pattern, bool undoable) {
  if (undoable) remember();
  if (state_.edits.back().generation() == pattern.generation()) state_.edits.pop_back();
  state_.edits.push_back(pattern);
  state_.current = pattern;
}

void Session::replace(const Document& document) {
  remember();
  state_ = {document.pattern, {document.pattern}, document.metadata};
}

void Session::go_to(const Integer& generation) {
  const Integer target = std::max(generation, state_.edits.front().generation());
  if (target < state_.edits.back().generation()) remember();
  while (target < state_.edits.back().generation()) {
    state_.edits.pop_back();
    state_.current = state_.edits.back();
  }
  const Pattern from = target < state_.current.generation() ? state_.edits.back() : state_.current;
  const Integer generations = target - from.generation();

  // Most steps are done at once. A long one holds its universe, so pictures need a copy meanwhile.
  constexpr auto moment = std::chrono::milliseconds(40);
  Pattern reached =
      from.advance(generations, {&cancelled_, std::chrono::steady_clock::now() + moment});
  if (reached.generation() != target && !cancelled_) {
    show(state_.current.copy_to(Universe(side_resources_)));
    reached = from.advance(generations, {&cancelled_});
  }
  state_.current = reached;
}

Reply Session::analysis() {
  const Pattern pattern = state_.current.copy_to(Universe(side_resources_));
  const Analysis fate = analyse(pattern, {}, {&cancelled_});
  Json json = report::to_json(fate, state_.metadata.name, pattern.rule());
  json["start"] = report::to_json(pattern.generation());
  json["headline"] = report::headline(fate);
  json["facts"] = report::facts(fate, pattern.rule());
  return json_reply(json);
}

Reply Session::status(const std::vector<std::string>& warnings) const {
  const Pattern& current = state_.current;
  Json json = report::to_json(Document{current, state_.metadata, Format::rle, {}});
  json.erase("comments");
  json["area"] = report::to_json(fitted_area(current));
  json["can_undo"] = !undo_.empty();
  json["warnings"] = warnings;
  return json_reply(json);
}

Reply Session::settings() const {
  return json_reply({{"cell_size", settings_.cell_size},
                     {"speed", settings_.speed},
                     {"size", settings_.size ? Json(*settings_.size) : Json()},
                     {"builtins", builtin_names()}});
}

}  // namespace hashlife::viewer
