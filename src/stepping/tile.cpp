#include "stepping/tile.hpp"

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

/// Copies rows from a row of three tiles into the square.
HWY_INLINE void gather(const Tile& tile, int dy, std::size_t first, std::size_t count,
                       std::uint64_t* out) {
  const std::uint64_t* const west = &tile.around[Tile::direction(-1, dy)]->rows()[first];
  const std::uint64_t* const own = &tile.around[Tile::direction(0, dy)]->rows()[first];
  const std::uint64_t* const east = &tile.around[Tile::direction(1, dy)]->rows()[first];
  for (std::size_t i = 0; i < count; i += hn::Lanes(RowTag())) {
    const Rows sides = hn::Or(hn::ShiftRight<Tile::side>(load(west + i)),
                              hn::ShiftLeft<Tile::side>(load(east + i)));
    store(hn::Or(load(own + i), sides), out + i);
  }
}

HWY_INLINE std::uint16_t count_cells(const Stepped& square) {
  int cells = 0;
  const int lanes = static_cast<int>(hn::MaxLanes(RowTag()));
  const int end = std::min(square.end, border + Tile::side);
  for (int y = std::max(square.first, border); y < end; y += lanes) {
    for (int i = 0; i < lanes; ++i) cells += std::popcount(square.rows[y + i] & Tile::own_columns);
  }
  return static_cast<std::uint16_t>(cells);
}

HWY_INLINE Tile::Extent measure(const Stepped& square) {
  std::uint64_t columns = 0;
  std::uint64_t rows = 0;
  for (int y = std::max(square.first, border); y < std::min(square.end, border + Tile::side); ++y) {
    columns |= square.rows[y] & Tile::own_columns;
    rows |= static_cast<std::uint64_t>((square.rows[y] & Tile::own_columns) != 0) << y;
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

/// Moves the tile's part of the square to its spare rows, noting where they differ from the old.
HWY_INLINE void keep(Tile& tile, const Stepped& square) {
  const Rows own = hn::Set(RowTag(), Tile::own_columns);
  const std::uint64_t* const old = tile.rows().data();
  std::uint64_t* const out = tile.spare().data();
  Rows any = hn::Zero(RowTag());
  const auto copy = [&](std::size_t first, std::size_t end) {
    Rows difference = hn::Zero(RowTag());
    for (std::size_t y = first; y < end; y += hn::Lanes(RowTag())) {
      const Rows rows = hn::And(load(square.rows + border + y), own);
      difference = hn::Or(difference, hn::Xor(rows, load(old + y)));
      any = hn::Or(any, rows);
      store(rows, out + y);
    }
    return union_of_lanes(difference);
  };
  // After a whole number of stages, the rows that were not stepped are truly empty.
  const std::uint64_t top = copy(0, border);
  const std::uint64_t middle = copy(border, Tile::side - border);
  const std::uint64_t bottom = copy(Tile::side - border, Tile::side);
  tile.changed = directions_reached(top, top | middle | bottom, bottom);
  tile.occupied = union_of_lanes(any) != 0;
}

template <class StepRows>
HWY_INLINE void step_with(StepRows& step, std::span<Tile* const> tiles, bool odd, Detail detail,
                          Totals& totals, Tile::Rows* envelopes) {
  Square square;
  for (Tile* const tile : tiles) {
    gather(*tile, -1, Tile::side - border, border, square.rows());
    gather(*tile, 0, 0, Tile::side, square.rows() + border);
    gather(*tile, 1, 0, border, square.rows() + border + Tile::side);
    std::array<std::uint16_t, Tile::generations> populations{};
    std::size_t generation = 0;
    const auto observe = [&](const Stepped& now) HWY_ATTR {
      if (detail == Detail::none) return;
      populations[generation] = count_cells(now);
      if (detail == Detail::extents) tile->extents[generation] = measure(now);
      for (std::size_t y = 0; detail == Detail::envelope && y < Tile::side; ++y) {
        (*envelopes)[y] |= now.row(static_cast<int>(y) + border) & Tile::own_columns;
      }
      ++generation;
    };
    keep(*tile, advance_square(step, square, border, Tile::generations, odd, observe));
    for (std::size_t i = 0; i < totals.size(); ++i)
      totals[i] += populations[i] - tile->populations[i];
    tile->populations = populations;
    if (detail == Detail::envelope) ++envelopes;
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
