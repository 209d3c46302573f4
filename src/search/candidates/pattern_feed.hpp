#pragma once

#include <map>
#include <optional>
#include <string>

#include "hashlife/search.hpp"
#include "io/files/sha256.hpp"
#include "search/candidates/incoming_text.hpp"
#include "search/candidates/pattern_splitter.hpp"
#include "search/candidates/progress.hpp"

namespace hashlife {

/// Deals out the patterns of a file or a pipe in batches, and holds each batch until it is done.
/// Functions throw InputError if the input cannot be read. Not thread-safe.
class PatternFeed {
 public:
  explicit PatternFeed(const std::string& path) : input_(path) {}

  /// Before any batch: waits for the first pattern that can be searched, and gives its rule. It is
  /// Life if there is none near the start. Throws Stopped.
  [[nodiscard]] Rule first_rule(const ReadOptions& options);

  /// Before any batch: reads as far as an earlier search did, and holds what that left undone.
  /// Throws InputError unless the patterns are the same, and Stopped.
  void resume(const InputMark& earlier, const DoneRanges& done);

  /// As SearchLedger::next_batch().
  [[nodiscard]] std::optional<Batch> next_batch(std::int64_t from);
  void release(Range range) { held_.erase(range.first); }

  /// Of all the patterns that have been dealt out.
  [[nodiscard]] InputMark mark() const;
  /// Once the last has been dealt out.
  [[nodiscard]] std::optional<std::int64_t> total() const { return total_; }
  [[nodiscard]] bool has_passed_over() const { return input_.has_passed_over(); }

 private:
  /// Reads until `count` patterns are ready. False if they did not come within the time.
  bool read_ahead(std::size_t count, int milliseconds);
  /// False if the input ends first.
  bool wait_for(std::size_t count);
  std::string take_pattern();

  IncomingText input_;
  PatternSplitter splitter_;
  std::map<std::int64_t, Batch> held_;  // By their first numbers.
  std::int64_t taken_ = 0;
  Sha256 digest_;
  std::optional<std::int64_t> total_;
};

/// Reads pattern `number` of a feed, counting from 0. Throws InputError, which names it.
[[nodiscard]] Document read_fed_pattern(const Universe& universe, const std::string& text,
                                        std::int64_t number, const ReadOptions& options);

}  // namespace hashlife
