#include "hashlife/checkpoint.hpp"

#include <algorithm>

#include "base/clock.hpp"
#include "base/strings.hpp"
#include "engine/pattern/advance.hpp"
#include "engine/pattern/engine.hpp"
#include "hashlife/error.hpp"
#include "hashlife/files.hpp"
#include "hashlife/limits.hpp"
#include "io/checkpoints/digests.hpp"
#include "io/files/output_file.hpp"
#include "io/formats/read.hpp"

namespace hashlife {
namespace {

/// The comment is this, and then: VERSION START TARGET STATE.
constexpr std::string_view checkpoint_label = "hashlife-checkpoint ";
/// The versions differ only in their digests. The lean one is used if the other finds no room.
constexpr std::string_view text_version = "1";
constexpr std::string_view lean_version = "1.1";

bool is_checkpoint_comment(std::string_view comment) {
  return comment.starts_with(checkpoint_label);
}

/// A count can have more digits than a comment has room for.
std::string target_word(const Integer& target) {
  const std::string decimal = target.str();
  return decimal.size() < 64 ? decimal : digest_of(decimal);
}

/// Empty if there is no room to make it.
std::string try_text_digest(const Pattern& pattern) try {
  return text_digest(pattern);
} catch (const MemoryError&) {
  return "";
}

}  // namespace

CheckpointedRun::CheckpointedRun(std::filesystem::path path, const Pattern& start,
                                 const Integer& generations, Metadata metadata)
    : path_(std::move(path)),
      metadata_(std::move(metadata)),
      first_(start.generation()),
      target_(first_ + generations),
      start_digest_(try_text_digest(start)),
      start_lean_digest_(lean_digest(start)),
      pattern_(start) {
  if (generations < 0) throw InputError("a pattern cannot be advanced by a negative count");
  start.rule().check_runs();
  if (!is_replaceable(path_)) {
    throw InputError(path_.string() + ": a checkpoint must be an ordinary file");
  }
  std::erase_if(metadata_.comments, is_checkpoint_comment);
  check_can_write(path_);
  std::error_code missing;
  if (std::filesystem::file_size(path_, missing) == 0 || missing) {
    write();
  } else {
    pattern_ = read();
    saved_ = pattern_.generation();
    if (pattern_.rule().family() != start.rule().family()) {
      start_digest_ = try_text_digest(without_idle_marks(start));
      start_lean_digest_ = lean_digest(without_idle_marks(start));
    }
  }
}

Pattern CheckpointedRun::read() const {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(path_.string() + ": " + cause + "; remove it, or name another checkpoint");
  };
  Document document = read_text(pattern_.universe(), decoded_file(path_.string()).text(), {});
  const Rule& rule = pattern_.rule();
  if (!rule.file_text().empty() && document.pattern.rule().name() == rule.name()) {
    document.pattern = document.pattern.with_rule(rule);  // Its file need not be near this one.
  }
  // The first release dropped marks, and its checkpoints go on without them.
  const bool unmarked = rule.has_marks() && !document.pattern.rule().has_marks();
  const std::vector<std::string>& comments = document.metadata.comments;
  const auto comment = std::ranges::find_if(comments, is_checkpoint_comment);
  if (comment == comments.end()) refuse("this is not a checkpoint");

  std::string_view words = std::string_view(*comment).substr(checkpoint_label.size());
  const std::string_view version = take_word(words);
  if (version != text_version && version != lean_version) {
    refuse("this checkpoint needs a later hashlife");
  }
  const auto digest = version == text_version ? text_digest : lean_digest;
  const Pattern start = unmarked ? pattern_.with_rule(Rule(rule.name())) : pattern_;
  if (take_word(words) != digest(start)) {
    refuse("this is the checkpoint of another job, with another pattern or rule");
  }
  if (unmarked && without_idle_marks(pattern_).rule().has_marks()) {
    refuse("this checkpoint was made without the cells of state 6, which change the result");
  }
  if (const std::string_view target = take_word(words); target != target_word(target_)) {
    refuse("this is the checkpoint of another job, which ends at " +
           (all_digits(target) ? "generation " + std::string(target) : "another generation"));
  }
  if (take_word(words) != digest(document.pattern)) {
    refuse("this checkpoint has been changed or cut short");
  }
  return document.pattern;
}

void CheckpointedRun::write() {
  WriteOptions options{Format::macrocell, metadata_};
  const std::string state = start_digest_.empty() ? "" : try_text_digest(pattern_);
  const bool lean = state.empty();
  options.metadata.comments.push_back(
      std::string(checkpoint_label) + std::string(lean ? lean_version : text_version) + ' ' +
      (lean ? start_lean_digest_ : start_digest_) + ' ' + target_word(target_) + ' ' +
      (lean ? lean_digest(pattern_) : state));
  save(pattern_, path_, options);
  saved_ = pattern_.generation();
}

void CheckpointedRun::advance(std::chrono::duration<double> interval, const Control& control,
                              const std::function<void(const std::exception&)>& on_failure) {
  const Limits unstoppable;  // It saves when it has been stopped.
  const Pattern from = pattern_;
  Clock::time_point last_save = Clock::now();
  std::chrono::duration<double> wait = interval;
  const auto try_to_write = [&] {
    try {
      if (pattern_.generation() != saved_) write();
    } catch (const std::exception& error) {
      if (on_failure) on_failure(error);
    }
  };
  const Waypoint waypoint = [&](const std::function<Pattern()>& so_far) {
    const Clock::time_point now = Clock::now();
    const bool due = now - last_save >= wait;
    if (due || !from.rule().grid()) pattern_ = so_far();
    if (!due) return true;
    try_to_write();
    last_save = Clock::now();
    wait = std::max<std::chrono::duration<double>>(interval, 9 * (last_save - now));
    return true;
  };

  Control from_start = control;
  if (control.progress) {
    control.progress(from.generation() - first_);
    from_start.progress = [&](const Integer& done) {
      control.progress(from.generation() - first_ + done);
    };
  }
  try {
    pattern_ = advance_by_waypoints(from, target_ - from.generation(), from_start, waypoint);
  } catch (...) {
    try_to_write();
    throw;
  }
  if (pattern_.generation() != saved_) write();
}

}  // namespace hashlife
