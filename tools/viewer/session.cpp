#include "viewer/session.hpp"

#include "base/limits.hpp"
#include "hashlife/certificate.hpp"
#include "hashlife/drawing.hpp"
#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"
#include "viewer/cells.hpp"
#include "viewer/edits.hpp"
#include "viewer/findings.hpp"
#include "viewer/snapshot.hpp"
#include "viewer/status.hpp"

namespace hashlife::viewer {
namespace {

using report::Json;

constexpr int max_frame_side = 4096;
constexpr int max_frame_level = 100'100;

Reply json_reply(const Json& json, int status = 200) {
  return {status, "application/json", report::json_line(json)};
}

Reply text_reply(std::string text) { return {200, "text/plain; charset=utf-8", std::move(text)}; }

Resources share_of(const Resources& resources, std::size_t parts) {
  Resources share = resources.resolved();
  share.memory_bytes /= parts;
  return share;
}

/// For the page's list of patterns.
Reply thumbnail(const Pattern& pattern) {
  const Raster raster = rasterise_to_fit(pattern, fitted_area(pattern), 128, 64);
  return json_reply(
      {{"width", raster.width}, {"height", raster.height}, {"shades", raster.shades}});
}

}  // namespace

Session::Session(const Document& document, const Resources& resources, Settings settings)
    : side_resources_(share_of(resources, 4)),
      settings_(std::move(settings)),
      first_warnings_(document.warnings),
      editor_(document, Universe(share_of(resources, 2)), Universe(side_resources_),
              settings_.rule_folders),
      shown_(editor_.now()),
      shown_piece_(editor_.piece_universe()) {
  publish();
}

Reply Session::handle(const Request& request) {
  try {
    if (std::optional<Reply> reply = look(request)) return std::move(*reply);
    const Work::Ticket ticket = work_.ticket();
    const std::scoped_lock lock(turn_mutex_);
    return take_turn(request, ticket);
  } catch (const InputError& error) {
    return json_reply({{"error", error.what()}}, 400);
  } catch (const std::bad_alloc&) {
    return json_reply({{"error", "the system has no more memory for this"}}, 500);
  } catch (const std::exception& error) {
    return json_reply({{"error", error.what()}}, 500);
  }
}

std::optional<Document> Session::unsaved_work() {
  const std::scoped_lock lock(turn_mutex_);
  const Draft* const draft =
      editor_.history().latest([](const Draft& one) { return one.handwork != 0; });
  if (draft == nullptr || draft->handwork == exported_handwork_) return std::nullopt;
  // A pattern that was drawn, run and then wiped is still worth having.
  std::optional<Document> latest;
  for (const Timeline::Keyframe& keyframe : draft->timeline.keyframes()) {
    if (!keyframe.cells.extent() || keyframe.carried_over) continue;
    latest = Document{keyframe.cells, keyframe.credit.metadata(), Format::macrocell, {}};
  }
  return latest;
}

std::optional<Reply> Session::look(const Request& request) {
  const std::string& action = request.action;
  if (action == "frame") return frame(request);
  if (action == "aim") return aim(request);
  if (action == "objects") return objects(request);
  if (action == "poll") return poll(request);
  if (action == "number") return json_reply(report::to_json(request.integer("text")));
  if (action == "members") return json_reply(members_of(request.body));
  if (action == "thumbnail") {
    return thumbnail(builtin(editor_.piece_universe(), request.body).pattern);
  }
  if (action == "report") {
    const std::scoped_lock lock(status_mutex_);
    return json_reply(report_ ? report_->findings : Json());
  }
  if (action == "cancel") {
    cancel();
    return json_reply(Json::object());
  }
  if (action != "settings") return steer_playback(request);
  return json_reply({{"cell_size", settings_.cell_size},
                     {"speed", settings_.speed},
                     {"size", settings_.size ? Json(*settings_.size) : Json()},
                     {"builtins", builtin_names()},
                     {"warnings", first_warnings_}});
}

std::optional<Reply> Session::steer_playback(const Request& request) {
  const std::string& action = request.action;
  if (action == "play") {
    playback_.play(request.tab());
  } else if (action == "pause") {
    playback_.pause();
  } else if (action == "hand-over") {
    playback_.hand_over(request.tab());
  } else if (action == "resume") {
    playback_.resume(request.tab());
  } else {
    return std::nullopt;
  }
  return json_reply(playback_.state());
}

/// The first line gives the first pixel's cell and the generation; a byte for each pixel follows,
/// which is a shade unless `states` are asked for. With `lifted`, cells that are being moved are
/// left out.
Reply Session::frame(const Request& request) {
  const std::scoped_lock lock(picture_mutex_);
  const bool lifted = request.has("lifted") && shown_left_behind_;
  const Pattern& cells = lifted ? *shown_left_behind_ : shown_;
  const Pattern& pattern = request.has("piece") ? shown_piece_ : cells;
  const Raster raster = (request.has("states") ? rasterise_states : rasterise)(
      pattern, request.point(), request.small_count("level", max_frame_level),
      request.small_count("width", max_frame_side), request.small_count("height", max_frame_side));
  std::string body =
      raster.corner.x.str() + " " + raster.corner.y.str() + " " + pattern.generation().str() + "\n";
  body.append(reinterpret_cast<const char*>(raster.shades.data()), raster.shades.size());
  return {200, "application/octet-stream", std::move(body)};
}

Reply Session::aim(const Request& request) {
  const std::scoped_lock lock(picture_mutex_);
  const std::optional<Point> cell =
      cell_aimed_at(shown_, request.point(), request.small_count("level", max_frame_level),
                    request.small_count("reach", max_frame_side / 4));
  if (!cell) return json_reply(nullptr);
  return json_reply({{"x", report::to_json(cell->x)}, {"y", report::to_json(cell->y)}});
}

Reply Session::objects(const Request& request) {
  const std::scoped_lock lock(picture_mutex_);
  return json_reply(
      objects_in(shown_, request.area(), request.has("only") ? request.text("only") : ""));
}

/// The work in progress, the playback, and the status unless the page has this version of it.
Reply Session::poll(const Request& request) {
  Json json{{"work", work_.progress()}, {"playback", playback_.state()}, {"status", nullptr}};
  const std::scoped_lock lock(status_mutex_);
  if (request.integer("version") != version_) {
    json["status"] = status_;
    json["status"]["version"] = version_;
  }
  return json_reply(json);
}

Reply Session::take_turn(const Request& request, Work::Ticket ticket) {
  const std::string& action = request.action;
  if (action == "analyse") return analyse(request, ticket);
  if (action == "certificate") return certify(ticket);
  if (action == "follow") return follow(ticket);
  if (action == "export") return exported(request);
  if (action == "snapshot") return snapshot(request);
  if (action == "link") return linked(request);
  if (action == "copy") return copied(request);
  if (action == "export-warnings") return json_reply(export_of(request).warnings());
  if (action == "comments") return json_reply(editor_.metadata().comments);

  const bool playing = request.has("playing");
  const bool overruled = playing && !playback_.may_step(request.tab());
  std::ignore = editor_.take_notices();  // Those of a change that failed.
  const std::uint64_t edition = editor_.draft().edition;
  if (action == "dismiss") {
    analysed_.reset();
    const std::scoped_lock lock(status_mutex_);
    report_.reset();
  } else if (action != "status" && !overruled) {
    if (!change(request, ticket)) return json_reply({{"error", "no such action"}}, 404);
    if (!playing) playback_.note_change(request.tab());
  }

  Json json = publish();
  json["stopped"] = overruled || work_.cancelled(ticket);
  json["warnings"] = Json::array();
  json["remedy"] = nullptr;
  json["edition_before"] = edition;
  for (const Notice& notice : editor_.take_notices()) {
    json["warnings"].push_back(notice.text);
    if (!notice.remedy.empty()) json["remedy"] = notice.remedy;
  }
  return json_reply(json);
}

/// Returns false if there is no such change.
bool Session::change(const Request& request, Work::Ticket ticket) {
  try {
    if (request.action == "load") {
      editor_.open(read(request, editor_.universe()));
      return true;
    }
    if (request.action == "float") {
      float_document(editor_, request, read(request, editor_.piece_universe()));
      return true;
    }
    return travel(request, ticket) || apply_edit(editor_, request);
  } catch (const MemoryError& error) {
    // Only the user can say whether the history is worth less than this change.
    if (!editor_.history().has_steps()) throw;
    throw MemoryError(std::string(error.what()) +
                      "; the undo history shares that memory, and you can forget it under File");
  }
}

/// A short text can stand for a pattern that takes minutes to build.
Document Session::read(const Request& request, const Universe& universe) {
  const Work::Job job(work_);
  const Limits limits(job.control());
  return pattern_in(request, universe, editor_.rule_folders());
}

/// Returns false unless the request is to move in time.
bool Session::travel(const Request& request, Work::Ticket ticket) {
  Integer target;
  if (request.action == "go") {
    target = request.integer("generation");
  } else if (request.action == "step") {
    target = editor_.now().generation() + request.integer("by");
  } else if (request.action == "reset") {
    target = editor_.draft().timeline.keyframes().front().cells.generation();
  } else {
    return false;
  }
  if (work_.cancelled(ticket)) return true;
  editor_.go_to(target,
                [&](const Pattern& from, const Integer& by) { return advance(from, by, ticket); });
  return true;
}

Pattern Session::advance(const Pattern& from, const Integer& by, Work::Ticket ticket) {
  if (by == 0) return from;
  const Integer target = from.generation() + by;
  const Work::Job job(work_, ticket, from.generation(), target);
  // Most steps are done at once. A long one holds its universe, so pictures need a copy meanwhile.
  Control briefly = job.control();
  briefly.deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(40);
  Pattern reached = from.advance(by, briefly);
  if (reached.generation() == target || briefly.interrupted()) return reached;
  if (tell_host_of(job)) return from.advance(by, job.control());
  try {
    const Pattern copy = editor_.now().copy_to(Universe(side_resources_));
    const std::scoped_lock lock(picture_mutex_);
    shown_ = copy;
    shown_left_behind_.reset();
  } catch (const MemoryError&) {  // NOLINT(bugprone-empty-catch): then they wait for the step.
  }
  return from.advance(by, job.control());
}

bool Session::tell_host_of(const Work::Job& job) const {
  if (!settings_.before_long_work) return false;
  const Limits limits(job.control());
  settings_.before_long_work();
  return true;
}

Analysis Session::analysis_of(const Pattern& pattern, Work::Ticket ticket,
                              const AnalysisOptions& options) {
  const Work::Job job(work_, ticket, pattern.generation(), std::nullopt);
  tell_host_of(job);
  return hashlife::analyse(pattern.copy_to(Universe(side_resources_)), options, job.control());
}

Reply Session::analyse(const Request& request, Work::Ticket ticket) {
  const bool part = request.has("selection");
  const Pattern pattern = part ? editor_.selected() : editor_.now();
  Json json = findings(analysis_of(pattern, ticket), pattern, editor_.metadata().name,
                       side_resources_.memory_bytes);
  json["selection"] = part;
  json["is_all"] = pattern == editor_.now();
  json["area"] = report::to_json(pattern.extent());
  analysed_ = pattern;
  {
    const std::scoped_lock lock(status_mutex_);
    report_ = Report{json, ++analyses_, editor_.draft().edition};
  }
  publish();
  return json_reply(json);
}

/// The analysis is made again, since to keep its claim would be to keep its memory.
Reply Session::certify(Work::Ticket ticket) {
  if (!analysed_) throw InputError("there is no analysis to certify");
  check_can_certify(*analysed_);
  const Analysis analysis =
      analysis_of(*analysed_, ticket, {.mcps = McpsEffort::none, .keep_claim = true});
  return text_reply(work_.cancelled(ticket) ? "" : certificate(analysis));
}

/// The motion of the selection, or else of the whole pattern.
Reply Session::follow(Work::Ticket ticket) {
  if (editor_.now().rule().grid()) throw InputError("ships are followed only on the open plane");
  const Analysis analysis =
      analysis_of(editor_.draft().selection ? editor_.selected() : editor_.now(), ticket);
  if (work_.cancelled(ticket)) return json_reply(nullptr);
  const Motion motion = motion_to_follow(analysis);
  return json_reply({{"period", report::to_json(motion.period)},
                     {"dx", report::to_json(motion.dx)},
                     {"dy", report::to_json(motion.dy)},
                     {"speed", motion.speed()}});
}

/// With a `format`, the whole document; or else what copied() takes.
Export Session::export_of(const Request& request) {
  if (!request.has("format")) {
    return Export::for_clipboard(to_copy(request), editor_.rule_folders());
  }
  return Export::as_file(editor_.now(), parse_format(request.text("format")), editor_.metadata(),
                         editor_.rule_folders());
}

Reply Session::exported(const Request& request) {
  const Format format = parse_format(request.text("format"));
  Reply reply = text_reply(export_of(request).text());
  if (request.has("copy")) {
    editor_.copy(editor_.now());
    publish();
    return reply;
  }
  // The last edit is not safe at some other generation, or without its rule.
  const Draft& draft = editor_.draft();
  const bool lacks_rule = format == Format::macrocell && !editor_.now().rule().file_text().empty();
  if (draft.handwork != 0 && !lacks_rule &&
      editor_.now().generation() == draft.timeline.keyframes().back().cells.generation()) {
    exported_handwork_ = draft.handwork;
  }
  return reply;
}

/// Of the edits, or else of the `view`. That can be had again by running, so it is given up if it
/// would keep the user waiting.
Reply Session::snapshot(const Request& request) {
  if (!request.has("view")) {
    const Limits unstoppable;
    return text_reply(snapshot_of_edits(editor_));
  }
  const Limits limits(
      {current_control().interrupt, std::chrono::steady_clock::now() + std::chrono::seconds(1)});
  return text_reply(snapshot_of_view(editor_));
}

/// The last edit, from which the rule leads to the cells on view; or with `now`, those.
Reply Session::linked(const Request& request) {
  const Pattern& now = editor_.now();
  const Pattern& start = editor_.draft().timeline.keyframe_for(now.generation()).cells;
  return text_reply(Export::for_link(request.has("now") ? now : start, editor_.metadata()).text());
}

Pattern Session::to_copy(const Request& request) {
  return request.has("piece") ? editor_.held_piece().cells() : editor_.selected();
}

/// Keeps the selection or the `piece` for pasting, and gives it as text for the system's clipboard.
Reply Session::copied(const Request& request) {
  const Pattern cells = to_copy(request);
  Reply reply = text_reply(Export::for_clipboard(cells, editor_.rule_folders()).text());
  editor_.copy(cells);
  publish();
  return reply;
}

Json Session::publish() {
  Json json = status_of(editor_);
  {
    const std::optional<Piece>& piece = editor_.piece();
    const std::scoped_lock lock(picture_mutex_);
    shown_ = editor_.now();
    shown_left_behind_ = editor_.left_behind();
    if (piece) shown_piece_ = piece->cells();
  }
  const std::scoped_lock lock(status_mutex_);
  json["report"] = report_ ? Json{{"number", report_->number},
                                  {"stale", report_->edition != editor_.draft().edition}}
                           : Json();
  if (json != status_) {
    status_ = json;
    ++version_;
  }
  json["version"] = version_;
  return json;
}

}  // namespace hashlife::viewer
