#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "base/hash_map.hpp"
#include "base/memory_account.hpp"
#include "engine/flat/tile.hpp"
#include "engine/geometry/cells.hpp"

namespace hashlife {

/// The unbounded plane as a set of tiles, for work that must see every generation.
///
/// A tile sleeps while its square is what it was a round earlier, since it would only repeat that
/// round. So still lifes and oscillators of period 2, 4 and 8 cost nothing. Coordinates must stay
/// within 2^62. Not thread-safe; the kernel must outlive it.
class Tiles {
 public:
  static constexpr int round_length = Tile::generations;
  using Populations = std::array<std::int64_t, round_length>;

  /// Rounds start from an odd generation if `odd`. After a MemoryError, the tiles are of no more
  /// use.
  Tiles(const Kernel& kernel, bool odd, Detail detail);
  Tiles(const Tiles&) = delete;
  Tiles& operator=(const Tiles&) = delete;
  ~Tiles() = default;

  /// Empties the plane, keeping its memory.
  void clear();
  /// Brings the dead ones among these cells to life, and kills the live ones.
  void toggle(std::span<const Cell> cells);

  void step_round();

  /// After each generation of the last round. Needs some Detail.
  [[nodiscard]] const Populations& populations() const { return totals_; }
  /// Likewise. Needs Detail::extents.
  [[nodiscard]] std::array<std::optional<Box>, round_length> boxes() const;
  /// Every cell that has been alive after any generation. Needs Detail::envelope.
  [[nodiscard]] Cells envelope() const;

  [[nodiscard]] Cells cells() const;
  [[nodiscard]] bool alive(Cell cell) const;
  /// The cells in a small box, now or as they were when the last round began.
  [[nodiscard]] Cells cells_in(const Box& box, bool before_round) const;

  /// The cells of each small group of touching tiles that has a tile awake and may be a ship. Each
  /// group is at least a tile's side away from all other cells.
  [[nodiscard]] std::vector<Cells> restless_islands() const;
  /// No live cell is nearer to the box than this.
  [[nodiscard]] std::int64_t distance_from(const Box& box) const;

  [[nodiscard]] std::size_t count() const { return tiles_.size(); }
  /// Tile rounds computed so far: a measure of time that is the same on every machine.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  Tile& tile_at(Cell place);
  void add_neighbours(Tile& tile, unsigned directions);
  void wake_around(Tile& tile, unsigned directions);
  void wake_for_changes();
  void release_empty_tiles();

  const Kernel& kernel_;
  bool odd_;
  Detail detail_;
  MemoryHold memory_;
  Tile blank_;
  std::deque<Tile> pool_;
  std::deque<Tile::History> histories_;
  std::vector<Tile*> unused_;
  std::vector<Tile*> tiles_;
  std::vector<Tile*> awake_;
  std::vector<Tile*> stepped_;
  HashMap<Cell, Tile*> by_place_;
  HashMap<Cell, Tile::Rows> envelope_;
  Populations totals_{};
  std::int64_t rounds_ = 0;
  std::int64_t work_ = 0;
  std::size_t release_at_ = 0;
};

}  // namespace hashlife
