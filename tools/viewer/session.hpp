#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "viewer/editor.hpp"
#include "viewer/files.hpp"
#include "viewer/playback.hpp"
#include "viewer/request.hpp"
#include "viewer/work.hpp"

namespace hashlife::viewer {

/// How the page starts out, where rules are found, and what a host with one thread needs.
struct Settings {
  int cell_size = 0;  ///< Zero fits the pattern.
  double speed = 30;
  std::optional<std::pair<int, int>> size;
  std::vector<std::filesystem::path> rule_folders;
  /// With no second thread, nothing here can draw during a long jump or analysis. This is called
  /// before each, and may ask for a snapshot, from which another session can.
  std::function<void()> before_long_work;
};

/// Answers all that any number of pages ask of the one document. No request writes a file, or
/// reads any but a rule's.
///
/// Thread-safe. Changes take turns, and each ends by publishing a status and the cells to draw.
/// Requests that only look are answered from those, so they need not wait for a long change.
class Session {
 public:
  Session(const Document& document, const Resources& resources, Settings settings);

  /// A bad request gets a reply that says why.
  [[nodiscard]] Reply handle(const Request& request);

  /// Ends the jump or analysis in progress, and those that wait.
  void cancel() { work_.cancel(); }
  /// Ends the jump or analysis in progress, and every later one.
  void close() { work_.close(); }

  /// The pattern as it was last edited, even if another is now open, unless it has been exported.
  [[nodiscard]] std::optional<Document> unsaved_work();

 private:
  /// The last analysis, and the edition of which it is true.
  struct Report {
    report::Json findings;
    std::uint64_t number = 0;
    std::uint64_t edition = 0;
  };

  // These do not wait for their turn. The first two are empty for any other request.
  [[nodiscard]] std::optional<Reply> look(const Request& request);
  [[nodiscard]] std::optional<Reply> steer_playback(const Request& request);
  [[nodiscard]] Reply frame(const Request& request);
  [[nodiscard]] Reply aim(const Request& request);
  [[nodiscard]] Reply objects(const Request& request);
  [[nodiscard]] Reply poll(const Request& request);

  // These need turn_mutex_.
  [[nodiscard]] Reply take_turn(const Request& request, Work::Ticket ticket);
  [[nodiscard]] bool change(const Request& request, Work::Ticket ticket);
  [[nodiscard]] Document read(const Request& request, const Universe& universe);
  [[nodiscard]] bool travel(const Request& request, Work::Ticket ticket);
  [[nodiscard]] Pattern advance(const Pattern& from, const Integer& by, Work::Ticket ticket);
  /// Returns false if the host has no use for it.
  bool tell_host_of(const Work::Job& job) const;
  [[nodiscard]] Analysis analysis_of(const Pattern& pattern, Work::Ticket ticket,
                                     const AnalysisOptions& options = {});
  [[nodiscard]] Reply analyse(const Request& request, Work::Ticket ticket);
  [[nodiscard]] Reply certify(Work::Ticket ticket);
  [[nodiscard]] Reply follow(Work::Ticket ticket);
  [[nodiscard]] Export export_of(const Request& request);
  [[nodiscard]] Reply exported(const Request& request);
  [[nodiscard]] Reply snapshot(const Request& request);
  [[nodiscard]] Reply linked(const Request& request);
  [[nodiscard]] Pattern to_copy(const Request& request);
  [[nodiscard]] Reply copied(const Request& request);
  report::Json publish();

  Resources side_resources_;  // For a copy to draw or to analyse, and as much for the pieces.
  Settings settings_;
  std::vector<std::string> first_warnings_;  // Those of reading the first document.
  Work work_;
  Playback playback_;

  std::recursive_mutex turn_mutex_;  // For before_long_work.
  Editor editor_;
  std::uint64_t exported_handwork_ = 0;
  std::uint64_t analyses_ = 0;
  std::optional<Pattern> analysed_;  // What report_ is about.

  std::mutex picture_mutex_;  // Held while drawing, so that a jump never starts under a picture.
  Pattern shown_;
  Pattern shown_piece_;
  std::optional<Pattern> shown_left_behind_;

  std::mutex status_mutex_;  // Changing these takes turn_mutex_ too.
  report::Json status_;
  std::uint64_t version_ = 0;
  std::optional<Report> report_;
};

}  // namespace hashlife::viewer
