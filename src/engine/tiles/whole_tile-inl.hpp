// A tile's round of Life, on a WholeSquare.
// Highway compiles this once for each instruction set, hence the unusual include guard.
#if defined(HASHLIFE_TILES_WHOLE_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_TILES_WHOLE_TILE_INL
#undef HASHLIFE_TILES_WHOLE_TILE_INL
#else
#define HASHLIFE_TILES_WHOLE_TILE_INL
#endif

#include <bit>
#include <utility>

#include "engine/kernels/whole_square-inl.hpp"
#include "engine/tiles/tile.hpp"

#if HWY_TARGET <= HWY_AVX3
HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

HWY_INLINE WholeSquare square_round(const Tile& tile) {
  const auto band = [&](int dy, std::size_t row) HWY_ATTR {
    const auto part = [&](int dx) HWY_ATTR {
      return load(&tile.around[Tile::direction(dx, dy)]->rows()[row]);
    };
    return gate<0xFE>(hn::ShiftRight<Tile::side>(part(-1)), part(0),
                      hn::ShiftLeft<Tile::side>(part(1)));
  };
  return {band(-1, 40), band(0, 0),  band(0, 8),  band(0, 16),
          band(0, 24),  band(0, 32), band(0, 40), band(1, 0)};
}

/// The tile's own cells in each lane of a transposed square.
HWY_INLINE Rows own_cells_by_lane(const WholeSquare& rows) {
  constexpr std::uint64_t own_bytes = 0x007E'7E7E'7E7E'7E00;
  const auto in_two = [&](std::size_t i) HWY_ATTR {
    return _mm512_add_epi8(_mm512_popcnt_epi8(rows[i].raw), _mm512_popcnt_epi8(rows[i + 1].raw));
  };
  const __m512i bytes = _mm512_maskz_add_epi8(own_bytes, _mm512_add_epi8(in_two(0), in_two(2)),
                                              _mm512_add_epi8(in_two(4), in_two(6)));
  return {_mm512_sad_epu8(bytes, _mm512_setzero_si512())};
}

/// Copies the tile's part of a square to its spare rows, noting where they are new.
HWY_INLINE void keep_square(const WholeSquare& square, Tile& tile) {
  std::array<Rows, 6> own;
  std::array<Rows, 6> news;
  const std::uint64_t* const old = tile.rows().data();
  std::uint64_t* const out = tile.spare().data();
#pragma GCC unroll 6
  for (std::size_t i = 0; i < 6; ++i) {
    own[i] = hn::And(square[i + 1], hn::Set(RowTag(), Tile::own_columns));
    news[i] = hn::Xor(own[i], load(old + 8 * i));
    store(own[i], out + 8 * i);
  }
  const auto union_of = [](const std::array<Rows, 6>& rows) HWY_ATTR {
    return hn::Or(gate<0xFE>(rows[0], rows[1], rows[2]), gate<0xFE>(rows[3], rows[4], rows[5]));
  };
  const auto across = [](Rows rows) HWY_ATTR {
    const std::uint64_t bytes = _mm512_test_epi8_mask(rows.raw, rows.raw);
    return static_cast<unsigned>((bytes & 0x0202'0202'0202'0202) != 0) |
           static_cast<unsigned>(bytes != 0) << 1 |
           static_cast<unsigned>((bytes & 0x4040'4040'4040'4040) != 0) << 2;
  };
  tile.changed = static_cast<std::uint16_t>(across(news[0]) | across(union_of(news)) << 3 |
                                            across(news[5]) << 6);
  tile.occupied = across(union_of(own)) != 0;
}

/// Returns the change in the tile's populations, a generation to a lane.
template <bool Counts>
HWY_INLINE Rows step_whole_square(Tile& tile) {
  WholeSquare rows = transposed(square_round(tile));
  // Four generations share a word, at 16 bits each, so one sum across the lanes serves them all.
  std::array<Rows, 2> counts{hn::Zero(RowTag()), hn::Zero(RowTag())};
#pragma GCC unroll 8
  for (std::size_t generation = 0; generation < Tile::generations; ++generation) {
    step_square(rows);
    Rows& four = counts[generation / 4];
    if (Counts) four = {_mm512_shrdi_epi64(four.raw, own_cells_by_lane(rows).raw, 16)};
  }
  keep_square(transposed(rows), tile);
  if (!Counts) return hn::Zero(RowTag());
  __m512i sums = _mm512_add_epi16(_mm512_unpacklo_epi64(counts[0].raw, counts[1].raw),
                                  _mm512_unpackhi_epi64(counts[0].raw, counts[1].raw));
  sums = _mm512_add_epi16(sums, _mm512_shuffle_i64x2(sums, sums, 0x4E));
  const __m128i now =
      _mm_add_epi16(_mm512_castsi512_si128(sums), _mm512_extracti32x4_epi32(sums, 1));
  const auto before = std::bit_cast<__m128i>(
      std::exchange(tile.populations, std::bit_cast<decltype(tile.populations)>(now)));
  return {_mm512_cvtepi16_epi64(_mm_sub_epi16(now, before))};
}

inline void step_whole_squares(std::span<Tile* const> tiles, Detail detail,
                               std::array<std::int64_t, Tile::generations>& totals) {
  Rows sums{_mm512_loadu_si512(totals.data())};
  for (Tile* const tile : tiles) {
    sums +=
        detail == Detail::none ? step_whole_square<false>(*tile) : step_whole_square<true>(*tile);
  }
  _mm512_storeu_si512(totals.data(), sums.raw);
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
