#include "stepping/tile.hpp"

#include <bit>
#include <utility>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stepping/tile.cpp"
#include <hwy/foreach_target.h>
#include "stepping/rows-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {
namespace {

constexpr int border = Tile::generations;
using Totals = std::array<std::int64_t, Tile::generations>;

HWY_INLINE std::uint64_t* square_at(Tile& tile, int generation) {
  return tile.history.data() + Kernel::max_lanes + std::ptrdiff_t{64} * generation;
}

/// Replaces rows of a square, and notes which of them changed.
struct Overwrite {
  std::uint64_t* square;
  std::size_t first;
  std::uint64_t columns;  ///< Those that are still right.
  std::uint64_t changed = 0;

  HWY_INLINE void operator()(std::size_t i, Rows rows) {
    rows = hn::And(rows, hn::Set(RowTag(), columns));
    changed |= lanes_that_differ(rows, load(square + first + i)) << (first + i);
    store(rows, square + first + i);
  }
};

/// Copies rows from a row of three tiles into the first square, and returns those that changed.
HWY_INLINE std::uint64_t gather(Tile& tile, int dy, std::size_t from, std::size_t count,
                                std::size_t to) {
  const std::uint64_t* const west = &tile.around[Tile::direction(-1, dy)]->rows()[from];
  const std::uint64_t* const own = &tile.around[Tile::direction(0, dy)]->rows()[from];
  const std::uint64_t* const east = &tile.around[Tile::direction(1, dy)]->rows()[from];
  Overwrite put{square_at(tile, 0), to, ~0ULL};
  for (std::size_t i = 0; i < count; i += hn::Lanes(RowTag())) {
    const Rows sides = hn::Or(hn::ShiftRight<Tile::side>(load(west + i)),
                              hn::ShiftLeft<Tile::side>(load(east + i)));
    put(i, hn::Or(load(own + i), sides));
  }
  return put.changed;
}

/// Counts the changed rows again, and returns how many cells that adds to the tile.
HWY_INLINE int recount(Tile& tile, int generation, std::uint64_t changed) {
  const std::uint64_t own = (changed & Tile::own_columns) >> border;
  if (own == 0) return 0;
  const std::uint64_t* const rows = square_at(tile, generation) + border;
  std::uint8_t* const counts = tile.counts[static_cast<std::size_t>(generation - 1)].data();
  int gain = 0;
  for (std::ptrdiff_t block = std::countr_zero(own) / 4; block <= (63 - std::countl_zero(own)) / 4;
       ++block) {
    int cells = 0;
    for (std::ptrdiff_t y = 0; y < 4; ++y)
      cells += std::popcount(rows[4 * block + y] & Tile::own_columns);
    gain += cells - std::exchange(counts[block], static_cast<std::uint8_t>(cells));
  }
  return gain;
}

HWY_INLINE Tile::Extent measure(const std::uint64_t* own_rows) {
  std::uint64_t columns = 0;
  std::uint64_t rows = 0;
  for (int y = 0; y < Tile::side; ++y) {
    columns |= own_rows[y] & Tile::own_columns;
    rows |= static_cast<std::uint64_t>((own_rows[y] & Tile::own_columns) != 0) << (y + border);
  }
  const auto lowest = [](std::uint64_t bits) {
    return static_cast<std::uint8_t>(std::countr_zero(bits) - border);
  };
  const auto highest = [](std::uint64_t bits) {
    return static_cast<std::uint8_t>(63 - std::countl_zero(bits) - border);
  };
  return {lowest(columns), highest(columns), lowest(rows), highest(rows)};
}

HWY_INLINE std::uint64_t union_of_lanes(Rows rows) {
  std::array<std::uint64_t, Kernel::max_lanes> lanes;
  store(rows, lanes.data());
  std::uint64_t all = 0;
  for (std::size_t i = 0; i < hn::Lanes(RowTag()); ++i) all |= lanes[i];
  return all;
}

/// Copies the tile's part of its last square to its spare rows, noting where they are new.
HWY_INLINE void keep(Tile& tile) {
  const std::uint64_t* const fresh = square_at(tile, Tile::generations) + border;
  const std::uint64_t* const old = tile.rows().data();
  std::uint64_t* const out = tile.spare().data();
  Rows any = hn::Zero(RowTag());
  const auto copy = [&](std::size_t first, std::size_t end) HWY_ATTR {
    Rows difference = hn::Zero(RowTag());
    for (std::size_t y = first; y < end; y += hn::Lanes(RowTag())) {
      const Rows rows = load(fresh + y);
      difference = hn::Or(difference, hn::Xor(rows, load(old + y)));
      any = hn::Or(any, rows);
      store(rows, out + y);
    }
    return union_of_lanes(difference);
  };
  const std::uint64_t top = copy(0, border);
  const std::uint64_t middle = copy(border, Tile::side - border);
  const std::uint64_t bottom = copy(Tile::side - border, Tile::side);
  tile.changed = directions_reached(top, top | middle | bottom, bottom);
  tile.occupied = union_of_lanes(any) != 0;
}

/// Brings a tile's history up to date. Ash repeats the last round exactly, so the work goes with
/// the height of what is active in the tile, and not with all that is alive in it.
template <class StepRows>
HWY_INLINE void step_tile(StepRows& step, Tile& tile, bool odd, Detail detail, Totals& totals) {
  const auto lanes = static_cast<int>(hn::Lanes(RowTag()));
  std::uint64_t changed = gather(tile, -1, Tile::side - border, border, 0) |
                          gather(tile, 0, 0, Tile::side, border) |
                          gather(tile, 1, 0, border, border + Tile::side);
  for (int generation = 1; generation <= Tile::generations && changed != 0;
       ++generation, odd = !odd) {
    const std::uint64_t valid =
        ~0ULL << generation & ~0ULL >> generation;  // Rows and columns alike.
    const std::uint64_t stale = (changed << 1 | changed | changed >> 1) & valid;
    const int first = std::countr_zero(stale) & -lanes;
    const int count = (64 - std::countl_zero(stale) - first + lanes - 1) & -lanes;
    Overwrite put{square_at(tile, generation), static_cast<std::size_t>(first), valid};
    step(square_at(tile, generation - 1) + first, static_cast<std::size_t>(count), odd, put);
    changed = put.changed & valid;
    if (detail == Detail::none) continue;
    const auto i = static_cast<std::size_t>(generation - 1);
    const int gain = recount(tile, generation, changed);
    tile.populations[i] = static_cast<std::uint16_t>(tile.populations[i] + gain);
    totals[i] += gain;
    if (detail == Detail::extents) tile.extents[i] = measure(square_at(tile, generation) + border);
  }
  keep(tile);
}

template <class StepRows>
HWY_INLINE void step_with(StepRows& step, std::span<Tile* const> tiles, bool odd, Detail detail,
                          Totals& totals, Tile::Rows* envelopes) {
  for (Tile* const tile : tiles) {
    step_tile(step, *tile, odd, detail, totals);
    if (detail != Detail::envelope) continue;
    for (int generation = 1; generation <= Tile::generations; ++generation) {
      const std::uint64_t* const rows = square_at(*tile, generation) + border;
      for (std::size_t y = 0; y < Tile::side; ++y) (*envelopes)[y] |= rows[y] & Tile::own_columns;
    }
    ++envelopes;
  }
}

void step_all(const Kernel& kernel, std::span<Tile* const> tiles, bool odd, Detail detail,
              Totals& totals, Tile::Rows* envelopes) {
  if (kernel.is_life()) {
    LifeRows step;
    step_with(step, tiles, odd, detail, totals, envelopes);
  } else {
    CircuitRows step(kernel);
    step_with(step, tiles, odd, detail, totals, envelopes);
  }
}

}  // namespace
}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hashlife {

HWY_EXPORT(step_all);

void step_tiles(const Kernel& kernel, std::span<Tile* const> tiles, bool odd, Detail detail,
                std::array<std::int64_t, Tile::generations>& totals, Tile::Rows* envelopes) {
  HWY_DYNAMIC_DISPATCH(step_all)(kernel, tiles, odd, detail, totals, envelopes);
}

}  // namespace hashlife
#endif
