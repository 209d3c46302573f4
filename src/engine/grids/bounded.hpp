#pragma once

#include <functional>
#include <optional>

#include "engine/field/field.hpp"
#include "engine/grids/board.hpp"
#include "engine/jumping/jumper.hpp"
#include "engine/quadtree/planes.hpp"
#include "hashlife/control.hpp"
#include "hashlife/geometry.hpp"
#include "hashlife/rule.hpp"

namespace hashlife {

/// The cells of generation `from` come back `period` generations later, on a tube perhaps further
/// along. Neither number need be the least.
struct Recurrence {
  Integer from;
  Integer period;
  Integer shape_period = period;  ///< After this they are back, but perhaps elsewhere on a torus.
};

/// Advances cells on the bounded grid of `rule`, which must be the jumper's rule.
///
/// Small or busy grids of two states are stepped as a bitmap, and those of Generations and
/// Larger than Life as a Field. On others, HashLife jumps as far as it safely can: until the
/// pattern could reach an edge, or with copies of it laid round a seamless grid. Either way, once a
/// state recurs the remaining whole cycles are skipped.
class BoundedRun {
 public:
  /// Told the population of a generation that the run passes through, if it is stepped singly.
  using Observer = std::function<void(const Integer& generation, std::int64_t population)>;

  /// Throws InputError if cells lie outside the grid. `odd` is the parity of the generation.
  BoundedRun(Jumper& jumper, const Rule& rule, const Grid& grid, PlaneRoots& cells, bool odd,
             const Control& control);

  /// Goes on to generation `goal`, counted from the start. Returns the generation reached, which
  /// is less only if stopped.
  Integer advance(const Integer& goal);

  /// Goes on until a state recurs, but not past generation `limit`.
  [[nodiscard]] std::optional<Recurrence> seek_recurrence(const Integer& limit,
                                                          const Observer& observer = nullptr);

  [[nodiscard]] const Integer& generation() const { return generation_; }

  /// For use while the Control is being told of progress: the cells of that generation.
  [[nodiscard]] Planes reported_cells() const;

 private:
  /// A recurrence in which the cells have moved round a torus.
  struct Drift {
    Recurrence recurrence;
    Integer dx;
    Integer dy;
  };

  [[nodiscard]] std::optional<Drift> run(const Integer& goal, bool seek, const Observer& observer);
  [[nodiscard]] std::optional<Drift> run_board(const Integer& goal, bool seek,
                                               const Observer& observer);
  [[nodiscard]] std::optional<Drift> run_field(const Integer& goal, bool seek,
                                               const Observer& observer);
  [[nodiscard]] std::optional<Drift> run_tree(const Integer& goal, bool seek, bool observed);
  [[nodiscard]] bool step_tree(const Integer& most);
  [[nodiscard]] Integer live_cells() const;
  [[nodiscard]] bool is_small_or_busy(bool observed, const Integer& live, double bytes) const;
  [[nodiscard]] bool suits_board(bool observed) const;
  [[nodiscard]] bool suits_field(bool observed, const Integer& live) const;
  [[nodiscard]] Integer board_trial() const;
  [[nodiscard]] Tree unfolded(Tree plane, const Rect& content, const Integer& reach) const;
  [[nodiscard]] Point wrapped(Point offset) const;
  template <class Change>
  void change_each_plane(PlaneRoots& cells, const Change& change) const;
  void slide(const Point& offset);
  [[nodiscard]] bool odd() const;
  void report(const Integer& generation, const Board* board);

  Jumper& jumper_;
  Store& store_;
  Rule rule_;
  Grid grid_;
  PlaneRoots& cells_;
  bool started_odd_;
  const Control& control_;
  std::int64_t unfolding_reach_;
  Integer generation_;
  const Board* reported_board_ = nullptr;
  const Field* reported_field_ = nullptr;
  bool stopped_ = false;
};

}  // namespace hashlife
