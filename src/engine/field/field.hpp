#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "base/memory_account.hpp"
#include "engine/geometry/cells.hpp"
#include "engine/kernels/window_kernel.hpp"
#include "engine/quadtree/builder.hpp"
#include "hashlife/control.hpp"

namespace hashlife {

/// Cells as a byte each, in square plots wherever there are any, for the rules that a WindowKernel
/// steps. It may be the whole plane, or the rule's grid if that is_plane_or_unshifted_torus().
///
/// Only what lies within range of a cell that differs from two generations before is stepped, so
/// empty space, still lifes and period 2 cost nothing. Not thread-safe. Its memory is charged to
/// the store, so any call may collect or throw MemoryError.
class Field {
 public:
  /// Whether it has a kernel for the rule, which takes only a moment for any plot.
  [[nodiscard]] static bool is_quick_for(const Rule& rule);
  /// About what it takes, with one Copy, to cover the rule's grid. Both sides must be bounded.
  [[nodiscard]] static double bytes_for_grid(const Rule& rule);
  /// Whether the cells are close enough together for its coordinates.
  [[nodiscard]] static bool can_span(const Store& store, const Planes& cells);

  /// `odd` is the parity of the cells' generation. Throws InputError unless it can span them.
  Field(Store& store, const Rule& rule, const PlaneRoots& cells, bool odd);

  /// One generation on. If it is stopped, and returns false, or if it throws, the cells are as they
  /// were, but cannot be stepped again.
  [[nodiscard]] bool step(const Control& control);

  /// Whether every later generation is as it was two before.
  [[nodiscard]] bool is_quiet() const { return is_quiet_; }
  /// The cells that all its steps have computed.
  [[nodiscard]] std::int64_t work() const { return work_; }
  /// The cells that are not in state 0.
  [[nodiscard]] std::int64_t population() const { return populations_[now_]; }
  [[nodiscard]] std::size_t bytes() const { return bytes_for(plots_.size()); }
  [[nodiscard]] Planes planes() const;
  /// Hashes of a few small squares in which cells have just changed. If the pattern repeats, so do
  /// they.
  [[nodiscard]] std::vector<std::uint64_t> sample_changes() const;

  /// The cells of one generation, to be compared with later ones.
  struct Copy {
    std::int64_t population = 0;
    std::map<Cell, std::vector<std::uint8_t>> plots;
    std::unique_ptr<MemoryHold> memory;
  };
  [[nodiscard]] Copy copy() const;
  [[nodiscard]] bool matches(const Copy& copy) const;

 private:
  struct Plot {
    std::array<std::vector<std::uint8_t>, 2> states;  // Of this generation and the last, by turns.
    std::array<std::int64_t, 2> populations{};
    std::optional<Box> used;     // Outside it, both have always been 0.
    std::optional<Box> changed;  // Since two generations before.
    std::optional<Box> due;      // To be computed in this step.
  };

  using Plots = std::map<Cell, Plot>;
  using PlacedPlot = Plots::value_type;

  /// The part of a box that lies in one plot.
  struct Piece {
    Cell plot;    // In units of plots.
    Box box;      // Within the plot.
    Cell offset;  // From the corner of the whole box.
  };

  template <class Visit>
  void for_each_piece(const Box& box, const Visit& visit) const;
  [[nodiscard]] std::size_t index_of(Cell within_plot) const;
  [[nodiscard]] std::size_t bytes_for(std::uint64_t plots) const;
  [[nodiscard]] PlacedPlot* find_plot(Cell place);
  PlacedPlot& plot_at(Cell place);
  void drop_empty_plots();
  void load(const PlaneRoots& cells);
  void wake_all_space();
  [[nodiscard]] bool is_inland(Cell place, const Box& box) const;
  void mark_due(PlacedPlot& source);
  void reserve_windows(std::size_t size);
  void gather(const Box& box, std::size_t stride);
  void step_plot(Cell place, Plot& plot);
  void add_rows(TreeBuilder& builder, std::size_t bit, Cell first) const;

  Store& store_;
  std::unique_ptr<WindowKernel> kernel_;
  std::int64_t range_;
  std::int64_t side_;  // Of a plot.
  std::size_t plane_count_;
  Point origin_;  // The corner of a leaf, from which the cells are counted.
  Box limits_;    // The grid.
  bool wraps_;
  MemoryHold memory_;
  Plots plots_;
  PlacedPlot* last_found_ = nullptr;
  std::vector<PlacedPlot*> changed_;  // Those that have such a box.
  std::vector<PlacedPlot*> due_;
  std::size_t plots_kept_ = 0;  // When the empty ones were last dropped.
  std::size_t window_bytes_ = 0;
  std::vector<std::uint8_t> window_;
  std::vector<std::uint8_t> next_;
  std::array<std::int64_t, 2> populations_{};
  std::size_t now_ = 0;
  bool odd_;
  bool is_quiet_ = false;
  bool is_first_step_ = true;
  std::int64_t work_ = 0;
};

}  // namespace hashlife
