#include "viewer/playback.hpp"

namespace hashlife::viewer {

void Playback::play(const std::string& tab) {
  const std::scoped_lock lock(mutex_);
  playing_ = true;
  tab_ = tab;
}

void Playback::pause() {
  const std::scoped_lock lock(mutex_);
  playing_ = false;
  tab_.clear();
}

void Playback::hand_over(const std::string& tab) {
  const std::scoped_lock lock(mutex_);
  if (tab == tab_) tab_.clear();
}

void Playback::resume(const std::string& tab) {
  const std::scoped_lock lock(mutex_);
  if (playing_ && tab_.empty()) tab_ = tab;
}

void Playback::note_change(const std::string& tab) {
  const std::scoped_lock lock(mutex_);
  playing_ = playing_ && tab == tab_ && !tab.empty();
  tab_ = tab;
}

bool Playback::may_step(const std::string& tab) const {
  const std::scoped_lock lock(mutex_);
  return tab == tab_;
}

report::Json Playback::state() const {
  const std::scoped_lock lock(mutex_);
  return playing_ ? report::Json{{"tab", report::text_or_null(tab_)}} : report::Json();
}

}  // namespace hashlife::viewer
