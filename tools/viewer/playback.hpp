#pragma once

#include <mutex>
#include <string>

#include "report/json.hpp"

namespace hashlife::viewer {

/// Whether the document is playing, and which tab sends its steps. Thread-safe.
///
/// A tab plays until another changes the document, or any pauses.
class Playback {
 public:
  void play(const std::string& tab);
  void pause();
  /// The tab is out of sight, where it cannot keep time. The play waits for one that resumes it.
  void hand_over(const std::string& tab);
  /// Plays only if the play was waiting.
  void resume(const std::string& tab);

  void note_change(const std::string& tab);
  [[nodiscard]] bool may_step(const std::string& tab) const;

  /// Null if it is paused. Its `tab` is null while it waits.
  [[nodiscard]] report::Json state() const;

 private:
  mutable std::mutex mutex_;
  bool playing_ = false;
  std::string tab_;  // That which last played or made a change.
};

}  // namespace hashlife::viewer
