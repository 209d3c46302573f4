#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "hashlife/formats.hpp"
#include "viewer/request.hpp"

namespace hashlife::viewer {

/// How the page starts out.
struct Settings {
  int cell_size = 0;  ///< Zero fits the pattern.
  double speed = 30;
  std::optional<std::pair<int, int>> size;
};

/// The pattern on view, its history, and everything that the page can ask of it. No request reads
/// or writes a file.
///
/// Thread-safe. Changes take turns; during a long one, pictures come from a copy of the pattern as
/// it was, and a cancel request can end it.
class Session {
 public:
  Session(const Document& document, const Resources& resources, Settings settings);

  /// A bad request gets a reply that says why.
  [[nodiscard]] Reply handle(const Request& request);

  /// Ends the jump or analysis in progress, and every later one.
  void close() {
    closed_ = true;
    cancelled_ = true;
  }

 private:
  struct State {
    Pattern current;
    /// The pattern as loaded and after each edit, in order of generation. Any earlier generation is
    /// found again from these.
    std::vector<Pattern> edits;
    Metadata metadata;
  };

  [[nodiscard]] Reply dispatch(const Request& request);
  [[nodiscard]] Reply frame(const Request& request);
  [[nodiscard]] Reply change(const Request& request);
  [[nodiscard]] Reply analysis();
  [[nodiscard]] Reply status(const std::vector<std::string>& warnings = {}) const;
  [[nodiscard]] Reply settings() const;

  void go_to(const Integer& generation);
  void edit(const Pattern& pattern, bool undoable = true);
  void replace(const Document& document);
  void remember();
  void show(const Pattern& pattern);

  Resources side_resources_;  // For a copy to draw, or to analyse.
  Settings settings_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> closed_ = false;

  std::mutex change_mutex_;
  Universe universe_;
  State state_;
  std::vector<State> undo_;

  std::mutex picture_mutex_;  // Held while drawing, so that a jump never starts under a picture.
  Pattern shown_;
};

}  // namespace hashlife::viewer
