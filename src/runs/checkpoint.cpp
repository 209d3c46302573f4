#include "hashlife/checkpoint.hpp"

#include <absl/strings/escaping.h>

#include <algorithm>

#include "base/clock.hpp"
#include "base/output_file.hpp"
#include "base/sha256.hpp"
#include "base/strings.hpp"
#include "engine/engine.hpp"
#include "formats/codec.hpp"
#include "formats/read.hpp"
#include "hashlife/error.hpp"
#include "hashlife/files.hpp"
#include "runs/advance.hpp"

namespace hashlife {
namespace {

/// The comment is this, and then: VERSION START TARGET STATE.
constexpr std::string_view checkpoint_label = "hashlife-checkpoint ";
constexpr std::string_view checkpoint_version = "1";

bool is_checkpoint_comment(std::string_view comment) {
  return comment.starts_with(checkpoint_label);
}

std::string hexadecimal(const Sha256::Digest& digest) {
  return absl::BytesToHexString({reinterpret_cast<const char*>(digest.data()), digest.size()});
}

/// Of its macrocell without comments, which gives rule, generation and cells in only one way.
std::string digest_of(const Pattern& pattern) {
  Sha256 sha;
  const Access access(pattern);
  const Metadata none;
  const Writing writing{access.store(), access.tree(pattern), pattern, none, {}};
  write_through([&](std::string_view text) { sha.add(text); }, false,
                [&](Sink& out) { macrocell_codec.write(writing, out); });
  return hexadecimal(sha.finish());
}

/// A count can have more digits than a comment has room for.
std::string target_word(const Integer& target) {
  const std::string decimal = target.str();
  return decimal.size() < 64 ? decimal : hexadecimal(Sha256().add(decimal).finish());
}

}  // namespace

CheckpointedRun::CheckpointedRun(std::filesystem::path path, const Pattern& start,
                                 const Integer& generations, Metadata metadata)
    : path_(std::move(path)),
      metadata_(std::move(metadata)),
      first_(start.generation()),
      target_(first_ + generations),
      start_digest_(digest_of(start)),
      pattern_(start) {
  if (generations < 0) throw InputError("a pattern cannot be advanced by a negative count");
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
  }
}

Pattern CheckpointedRun::read() const {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(path_.string() + ": " + cause + "; remove it, or name another checkpoint");
  };
  const Document document = read_text(pattern_.universe(), decoded_file(path_.string()).text(), {});
  const std::vector<std::string>& comments = document.metadata.comments;
  const auto comment = std::ranges::find_if(comments, is_checkpoint_comment);
  if (comment == comments.end()) refuse("this is not a checkpoint");

  std::string_view words = std::string_view(*comment).substr(checkpoint_label.size());
  if (take_word(words) != checkpoint_version) refuse("this checkpoint needs a later hashlife");
  if (take_word(words) != start_digest_) {
    refuse("this is the checkpoint of another job, with another pattern or rule");
  }
  if (const std::string_view target = take_word(words); target != target_word(target_)) {
    refuse("this is the checkpoint of another job, which ends at " +
           (all_digits(target) ? "generation " + std::string(target) : "another generation"));
  }
  if (take_word(words) != digest_of(document.pattern)) {
    refuse("this checkpoint has been changed or cut short");
  }
  return document.pattern;
}

void CheckpointedRun::write() {
  WriteOptions options{Format::macrocell, metadata_};
  options.metadata.comments.push_back(std::string(checkpoint_label) +
                                      std::string(checkpoint_version) + ' ' + start_digest_ + ' ' +
                                      target_word(target_) + ' ' + digest_of(pattern_));
  save(pattern_, path_, options);
  saved_ = pattern_.generation();
}

void CheckpointedRun::advance(std::chrono::duration<double> interval, const Control& control,
                              const std::function<void(const std::exception&)>& on_failure) {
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
