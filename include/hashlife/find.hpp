// Finding one pattern in another. docs/objects.md has the definitions.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "hashlife/pattern.hpp"

namespace hashlife {

/// The needle, `phase` generations later and then turned by `symmetry`, stands with the top-left
/// corner of its bounding box at `position`. Every cell that touches it is dead.
struct Match {
  Point position;
  Symmetry symmetry = Symmetry::identity;
  std::int64_t phase = 0;

  friend bool operator==(const Match&, const Match&) = default;
};

struct FindOptions {
  /// Only the orientation and phase given.
  bool exact = false;
};

/// Every match of a needle, held in space that goes with the pattern's distinct nodes. The same
/// cells are one match, with the least phase and then the first symmetry that gives them.
///
/// An immutable value, cheap to copy. Thread safety: see Universe.
class Matches {
 public:
  /// The most cells on a side of a needle or a replacement, in any phase.
  static constexpr std::int64_t max_side = 1000;
  /// The most live cells in either, over all the phases.
  static constexpr std::int64_t max_cells = std::int64_t{1} << 18;

  [[nodiscard]] const Integer& count() const;
  /// The needle's period. Missing if only the phase given was sought: the search was exact, or the
  /// needle was not seen to repeat within max_cells.
  [[nodiscard]] std::optional<std::int64_t> period() const;

  /// Visits them in the order of the quadtree, until `visit` returns false.
  void for_each(const std::function<bool(const Match&)>& visit) const;

  /// The pattern without the cells of any match, and then with `replacement` for each: advanced,
  /// turned and moved just as the needle was. Empty if `control` stops it. Throws InputError if
  /// the replacement is too large, or further than max_side from the needle.
  [[nodiscard]] std::optional<Pattern> replaced_by(const Pattern& replacement,
                                                   const Control& control = {}) const;

  /// For the library's own use.
  struct State;
  explicit Matches(std::shared_ptr<const State> state) : state_(std::move(state)) {}

 private:
  std::shared_ptr<const State> state_;
};

/// Looks for the needle's live cells, in every phase that they have under the pattern's rule and
/// every orientation in which that acts alike. Time goes with the pattern's distinct nodes. Empty
/// if `control` stops it.
///
/// Throws InputError for an empty or oversized needle, for a bounded grid, and for more than two
/// states other than idle marks.
[[nodiscard]] std::optional<Matches> find_matches(const Pattern& needle, const Pattern& pattern,
                                                  const FindOptions& options = {},
                                                  const Control& control = {});

}  // namespace hashlife
