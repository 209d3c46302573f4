#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace hashlife {

/// A bounded grid, as Golly's rule suffixes describe it. Its top-left cell is
/// (-floor(width / 2), -floor(height / 2)).
struct Grid {
  enum class Shape : std::uint8_t { plane, torus, klein_bottle, cross_surface, sphere };

  Shape shape = Shape::torus;
  std::int64_t width = 0;    ///< Zero means unbounded, on a plane or torus.
  std::int64_t height = 0;   ///< Likewise.
  std::int64_t shift_x = 0;  ///< Added to x on leaving by the bottom, before any mirroring.
  std::int64_t shift_y = 0;  ///< Added to y on leaving by the right.
  bool mirror_x = false;     ///< Crossing the top or bottom mirrors x.
  bool mirror_y = false;     ///< Crossing the left or right mirrors y.

  friend bool operator==(const Grid&, const Grid&) = default;
};

/// A two-state rule on the 3x3 neighbourhood, with the grid that it runs on. An immutable value,
/// cheap to copy and safe to share between threads.
class Rule {
 public:
  /// The next state for each neighbourhood. The index's bits, high to low, are
  /// NW N NE W C E SW S SE.
  using Table = std::bitset<512>;

  /// Conway's Life, B3/S23, on the unbounded plane.
  Rule();

  /// Reads B/S or S/B notation, a name such as HighLife, Hensel letters, an H or V suffix or a MAP
  /// string, followed by an optional grid such as :T64,64. A History or Super rule gives its
  /// two-state rule. Throws InputError with the cause.
  explicit Rule(std::string_view text);

  /// The canonical spelling, grid included, which Golly reads.
  [[nodiscard]] const std::string& name() const;

  [[nodiscard]] const Table& table() const;

  /// Empty on the unbounded plane.
  [[nodiscard]] const std::optional<Grid>& grid() const;

  /// The same transitions on the unbounded plane.
  [[nodiscard]] Rule unbounded() const;

  /// Rules are equal when they act alike, however they were spelt.
  friend bool operator==(const Rule& a, const Rule& b) {
    return a.table() == b.table() && a.grid() == b.grid();
  }

 private:
  struct Definition;
  std::shared_ptr<const Definition> definition_;
};

}  // namespace hashlife
