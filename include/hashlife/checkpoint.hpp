#pragma once

#include <chrono>
#include <exception>
#include <filesystem>
#include <functional>
#include <string>

#include "hashlife/formats.hpp"

namespace hashlife {

/// A run that keeps its place in a file, so that it can go on after the process has ended.
///
/// The file is macrocell, gzipped if its name ends in ".gz", and is replaced only by a whole one.
/// A comment in it names the job: see docs/long-runs.md. Not thread-safe.
class CheckpointedRun {
 public:
  /// The job is to advance `start` by `generations`. If the file has this job, the run goes on from
  /// there; if it is missing or empty, it is written now. Throws InputError, leaving the file as it
  /// is, if it holds anything else, and OutputError if it cannot be written.
  CheckpointedRun(std::filesystem::path path, const Pattern& start, const Integer& generations,
                  Metadata metadata = {});

  /// The furthest generation that is known, also after an exception.
  [[nodiscard]] const Pattern& pattern() const { return pattern_; }

  /// Goes on until the job is done or `control` stops it, counting progress from `start`.
  ///
  /// It saves after the first step that ends `interval` or more after the last save, though never
  /// for more than a tenth of the time. If that fails, `on_failure` is told and the run goes on.
  /// It also saves when it ends, even for want of memory, and throws if that fails.
  void advance(std::chrono::duration<double> interval, const Control& control = {},
               const std::function<void(const std::exception&)>& on_failure = nullptr);

 private:
  [[nodiscard]] Pattern read() const;
  void write();

  std::filesystem::path path_;
  Metadata metadata_;
  Integer first_;
  Integer target_;
  std::string start_digest_;  // Empty if there was no room to make it.
  std::string start_lean_digest_;
  Pattern pattern_;
  Integer saved_;  // The generation in the file.
};

}  // namespace hashlife
