#include "engine/tiles/tile.hpp"

#include <bit>
#include <utility>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/tiles/tile.cpp"
#include <hwy/foreach_target.h>
#include "engine/kernels/rows-inl.hpp"
#include "engine/tiles/whole_tile-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {
namespace {

constexpr int border = Tile::generations;
using Totals = std::array<std::int64_t, Tile::generations>;

HWY_INLINE std::uint64_t* square_at(Tile& tile, int generation) {
  return tile.history->squares.data() + Kernel::max_lanes + std::ptrdiff_t{64} * generation;
}

/// Puts rows from a row of three tiles into a square, from its row `to`.
template <class Put>
HWY_INLINE void gather_band(const Tile& tile, int dy, std::size_t from, std::size_t count,
                            std::size_t to, Put& put) {
  const std::uint64_t* const west = &tile.around[Tile::direction(-1, dy)]->rows()[from];
  const std::uint64_t* const own = &tile.around[Tile::direction(0, dy)]->rows()[from];
  const std::uint64_t* const east = &tile.around[Tile::direction(1, dy)]->rows()[from];
#pragma GCC unroll 12
  for (std::size_t i = 0; i < count; i += hn::Lanes(RowTag())) {
    const Rows sides = hn::Or(hn::ShiftRight<Tile::side>(load(west + i)),
                              hn::ShiftLeft<Tile::side>(load(east + i)));
    put(to + i, hn::Or(load(own + i), sides));
  }
}

/// Puts every row of the tile's square.
template <class Put>
HWY_INLINE void gather(const Tile& tile, Put& put) {
  gather_band(tile, -1, Tile::side - border, border, 0, put);
  gather_band(tile, 0, 0, Tile::side, border, put);
  gather_band(tile, 1, 0, border, border + Tile::side, put);
}

HWY_INLINE Rows own_cells_in(Rows rows) {
  const Rows own = hn::And(rows, hn::Set(RowTag(), Tile::own_columns));
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4
  // Highway widens the bytes' counts in three stages, where one instruction will do.
  return hn::SumsOf8(
      hn::PopulationCount(hn::BitCast(hn::Repartition<std::uint8_t, RowTag>(), own)));
#else
  return hn::PopulationCount(own);
#endif
}

/// Counts the tile's own rows again, from the first of these to the last, in every generation. Four
/// generations share a word, at 16 bits each, so one sum across the lanes serves them all.
HWY_INLINE void recount(Tile& tile, std::uint64_t own_rows) {
  const std::size_t lanes = hn::Lanes(RowTag());
  const auto first = static_cast<std::size_t>(std::countr_zero(own_rows)) / lanes * lanes;
  const auto end = static_cast<std::size_t>(std::bit_width(own_rows));
  const auto gain_in = [&](std::size_t half, std::size_t y) HWY_ATTR {
    Rows packed = hn::Zero(RowTag());
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      const Rows rows = load(square_at(tile, 1) + 64 * (4 * half + 3 - i) + border + y);
      packed = hn::ShiftLeft<16>(packed) + own_cells_in(rows);
    }
    const Rows gain = packed - load(&tile.history->counts[half][y]);
    store(packed, &tile.history->counts[half][y]);
    return gain;
  };
  Rows early = hn::Zero(RowTag());
  Rows late = hn::Zero(RowTag());
  for (std::size_t y = first; y < end; y += lanes) {
    early += gain_in(0, y);
    late += gain_in(1, y);
  }
  // A loss borrows from the next 16 bits, and adding it to a population pays that back.
  auto words = std::bit_cast<std::array<std::uint64_t, 2>>(tile.history->populations);
  words[0] += hn::GetLane(hn::SumOfLanes(RowTag(), early));
  words[1] += hn::GetLane(hn::SumOfLanes(RowTag(), late));
  tile.populations = tile.history->populations = std::bit_cast<decltype(tile.populations)>(words);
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
HWY_INLINE void keep(Tile& tile, const std::uint64_t* square) {
  const std::uint64_t* const fresh = square + border;
  const std::uint64_t* const old = tile.rows().data();
  std::uint64_t* const out = tile.spare().data();
  Rows any = hn::Zero(RowTag());
  const auto copy = [&](std::size_t first, std::size_t end) HWY_ATTR {
    Rows difference = hn::Zero(RowTag());
#pragma GCC unroll 8
    for (std::size_t y = first; y < end; y += hn::Lanes(RowTag())) {
      const Rows rows = hn::And(load(fresh + y), hn::Set(RowTag(), Tile::own_columns));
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
HWY_INLINE void step_by_history(StepRows& step, Tile& tile, bool odd, Detail detail) {
  Overwrite first{square_at(tile, 0), 0, ~0ULL};
  gather(tile, first);
  std::uint64_t changed = first.changed;
  std::uint64_t touched = 0;
  // Finding what changed costs a third as much as stepping, so it is done every other generation.
  for (int done = 0; done < Tile::generations && changed != 0; done += 2) {
    const std::uint64_t valid = inside(done + 2);
    const std::uint64_t near = spread(changed);
    StoreRows between{square_at(tile, done + 1)};
    step_span(step, square_at(tile, done), near, odd, between);
    Overwrite after{square_at(tile, done + 2), 0, valid};
    step_span(step, square_at(tile, done + 1), spread(near) & valid, !odd, after);
    changed = after.changed & valid;
    touched |= near | changed;
  }
  keep(tile, square_at(tile, Tile::generations));
  if (detail != Detail::none) recount(tile, (touched & inside(border)) >> border);
}

/// Calls after(generation, its square, rows), where `rows` is as for advance_square().
template <class StepRows, class After>
HWY_INLINE void trace(StepRows& step, const Tile& tile, bool odd, SquarePair& squares,
                      const After& after) {
  StoreRows first{squares.at(0)};
  gather(tile, first);
  advance_square(step, squares, Tile::generations, border, odd,
                 [&](int generation, std::uint64_t rows) HWY_ATTR {
                   after(static_cast<std::size_t>(generation - 1), squares.at(generation), rows);
                 });
}

template <class StepRows>
HWY_INLINE void step_afresh(StepRows& step, Tile& tile, bool odd, Detail detail) {
  SquarePair squares;
  trace(step, tile, odd, squares,
        [&](std::size_t i, const std::uint64_t* square, std::uint64_t rows) HWY_ATTR {
          if (detail == Detail::none) return;
          if ((rows & inside(border)) == 0) {
            tile.populations[i] = i < 2 ? 0 : tile.populations[i - 2];
            return;
          }
          Rows cells = hn::Zero(RowTag());
          for (std::size_t y = border; y < border + Tile::side; y += hn::Lanes(RowTag())) {
            cells += own_cells_in(load(square + y));
          }
          tile.populations[i] =
              static_cast<std::uint16_t>(hn::GetLane(hn::SumOfLanes(RowTag(), cells)));
        });
  keep(tile, squares.at(Tile::generations));
}

template <class StepRows>
HWY_INLINE void step_with(StepRows& step, const Round& round, std::span<Tile* const> tiles,
                          Totals& totals, Tile::Rows* envelopes) {
  for (Tile* const tile : tiles) {
    const auto before = tile->populations;
    if (round.uses_history) {
      step_by_history(step, *tile, round.odd, round.detail);
    } else {
      step_afresh(step, *tile, round.odd, round.detail);
    }
    if (round.detail == Detail::none) continue;
    for (std::size_t i = 0; i < totals.size(); ++i) totals[i] += tile->populations[i] - before[i];
    if (round.detail != Detail::envelope) continue;
    for (int generation = 1; generation <= Tile::generations; ++generation) {
      const std::uint64_t* const rows = square_at(*tile, generation) + border;
      for (std::size_t y = 0; y < Tile::side; ++y) (*envelopes)[y] |= rows[y] & Tile::own_columns;
    }
    ++envelopes;
  }
}

void step_all(const Round& round, std::span<Tile* const> tiles, Totals& totals,
              Tile::Rows* envelopes) {
  if (!round.kernel->is_life()) {
    CircuitRows step(*round.kernel);
    step_with(step, round, tiles, totals, envelopes);
    return;
  }
#if HWY_TARGET <= HWY_AVX3
  if (!round.uses_history) {
    step_whole_squares(tiles, round.detail, totals);
    return;
  }
#endif
  LifeRows step;
  step_with(step, round, tiles, totals, envelopes);
}

void measure_all(const Round& round, Tile& tile) {
  const auto step = [&](const std::uint64_t* in, std::size_t count, bool odd, auto& put) HWY_ATTR {
    round.kernel->is_life() ? LifeRows()(in, count, odd, put)
                            : CircuitRows (*round.kernel)(in, count, odd, put);
  };
  SquarePair squares;
  trace(step, tile, round.odd, squares,
        [&](std::size_t i, const std::uint64_t* square, std::uint64_t /*rows*/)
            HWY_ATTR { tile.extents[i] = measure(square + border); });
}

}  // namespace
}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hashlife {

bool gains_by_history(const Kernel& kernel) {
  return !kernel.is_life() || kernel.instruction_set() != InstructionSet::avx512;
}

void step_tiles(const Round& round, std::span<Tile* const> tiles,
                std::array<std::int64_t, Tile::generations>& totals, Tile::Rows* envelopes) {
  HASHLIFE_DISPATCH(round.kernel->instruction_set(), step_all)(round, tiles, totals, envelopes);
}

void measure_extents(const Round& round, Tile& tile) {
  HASHLIFE_DISPATCH(round.kernel->instruction_set(), measure_all)(round, tile);
}

}  // namespace hashlife
#endif
