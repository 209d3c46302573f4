// The patterns that a search goes through. To add a kind of search, derive a class from
// Candidates, and name it in candidates_for().
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/geometry/cells.hpp"
#include "hashlife/search.hpp"
#include "search/candidates/progress.hpp"

namespace hashlife {

/// One pattern of a search.
struct Candidate {
  std::int64_t number = 0;  ///< Of its work, which it may share with others.
  Cells cells;
  // NOLINTBEGIN(readability-redundant-member-init): only a pattern that comes as text has these.
  std::string name = {};
  std::vector<std::string> warnings = {};
  std::string error = {};  ///< If not empty, it cannot be searched.
  // NOLINTEND(readability-redundant-member-init)
};

/// Takes the candidates of a batch.
class CandidateVisitor {
 public:
  CandidateVisitor() = default;
  CandidateVisitor(const CandidateVisitor&) = delete;
  CandidateVisitor& operator=(const CandidateVisitor&) = delete;
  virtual ~CandidateVisitor() = default;

  /// False to end the batch, with this one left undone.
  [[nodiscard]] virtual bool visit(const Candidate& candidate) = 0;
  /// To read text in. It holds until the next visit.
  [[nodiscard]] virtual const Universe& universe() = 0;
};

/// One kind of search, with its settings, which must outlive it. Its work is numbered from 0.
///
/// The const functions are pure, and serve whoever does a batch. The others serve the one ledger
/// that deals the batches out, and are not thread-safe. Any may throw InputError or Stopped.
class Candidates {
 public:
  explicit Candidates(const SearchSettings& settings) : settings_(settings) {}
  Candidates(const Candidates&) = delete;
  Candidates& operator=(const Candidates&) = delete;
  virtual ~Candidates() = default;

  /// The settings of this kind that must match for results to be merged. Databases hold it.
  [[nodiscard]] virtual std::string description() const = 0;
  /// How much work there is; empty until that is known.
  [[nodiscard]] virtual std::optional<std::int64_t> work() const = 0;
  /// How much of it makes one batch.
  [[nodiscard]] virtual std::int64_t batch_length() const = 0;

  /// Visits a batch's candidates in order. If the visitor ends it, the result says where.
  virtual std::optional<Bookmark> for_each(const Batch& batch, CandidateVisitor& visitor) const = 0;

  /// As Find::id. By default it is RLE.
  [[nodiscard]] virtual std::string id_of(const Candidate& candidate) const;
  /// The name in a hit's file.
  [[nodiscard]] virtual std::string title_of(const Find& hit) const { return hit.name; }
  /// Whether the results list what each pattern leaves as a whole.
  [[nodiscard]] virtual bool has_outcomes() const { return false; }
  /// The cell of each pattern that goes at the origin, so that it lies in the middle of a grid.
  [[nodiscard]] Cell grid_centre() const;

  /// The first call: the rule that the patterns are in.
  [[nodiscard]] virtual Rule find_rule() { return settings_.rule; }
  /// The second, once the settings have that rule. It throws MemoryError rather than hold more.
  virtual void prepare(std::size_t /*most_bytes*/) {}
  /// The third, if an earlier search has done some of the work.
  virtual void resume(const InputMark& /*earlier*/, const DoneRanges& /*done*/) {}

  /// As SearchLedger::next_batch(). `undone` is the first range from `from` on that is not done.
  [[nodiscard]] virtual std::optional<Batch> deal(std::int64_t /*from*/, Range undone) {
    return Batch{undone, {}};
  }
  /// The start of a batch that was dealt, or all of it, is done.
  virtual void release(Range /*done*/) {}
  /// Of all the patterns that have been dealt, if the settings do not decide them.
  [[nodiscard]] virtual InputMark mark() const { return {}; }
  /// Anything that has come up about the input as a whole since the last call.
  [[nodiscard]] virtual std::optional<std::string> take_warning() { return std::nullopt; }

 protected:
  /// The size of the frame that the patterns are made in, if there is one.
  [[nodiscard]] virtual Cell frame() const { return {}; }
  void check_frame_fits_grid() const;

  /// for_each(), where make(number) is the one candidate of each number, or none.
  static std::optional<Bookmark> for_each_number(
      Range range, CandidateVisitor& visitor,
      const std::function<std::optional<Candidate>(std::int64_t)>& make);

  const SearchSettings& settings_;
};

/// Each of these throws InputError for bad settings of its kind.
[[nodiscard]] std::unique_ptr<Candidates> candidates_for(const SearchSettings& settings);

[[nodiscard]] std::unique_ptr<Candidates> soup_candidates(const SearchSettings& settings);
[[nodiscard]] std::unique_ptr<Candidates> connected_candidates(const SearchSettings& settings,
                                                               bool through_corners);
[[nodiscard]] std::unique_ptr<Candidates> box_candidates(const SearchSettings& settings);
[[nodiscard]] std::unique_ptr<Candidates> given_candidates(const SearchSettings& settings);
[[nodiscard]] std::unique_ptr<Candidates> collision_candidates(const SearchSettings& settings);
[[nodiscard]] std::unique_ptr<Candidates> perturbation_candidates(const SearchSettings& settings);

}  // namespace hashlife
