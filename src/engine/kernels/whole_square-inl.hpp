// Life on a 64x64 square that is held in eight of AVX-512's registers. That is three times the
// arithmetic of stepping only the rows that change, but with no branch and no wait for memory.
// Highway compiles this once for each instruction set, hence the unusual include guard.
#if defined(HASHLIFE_KERNELS_WHOLE_SQUARE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_KERNELS_WHOLE_SQUARE_INL
#undef HASHLIFE_KERNELS_WHOLE_SQUARE_INL
#else
#define HASHLIFE_KERNELS_WHOLE_SQUARE_INL
#endif

#include "engine/kernels/rows-inl.hpp"

#if HWY_TARGET <= HWY_AVX3
HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

/// Row 8i + j is lane j of vector i, or once transposed, lane i of vector j.
using WholeSquare = std::array<Rows, 8>;

/// The instruction overwrites `a`, and a copy costs as much as a gate. So `a` is always a value
/// that is not needed again.
template <int Table>
HWY_INLINE Rows gate(Rows a, Rows b, Rows c) {
  return {_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, Table)};
}

HWY_INLINE WholeSquare transposed(const WholeSquare& square) {
  const auto deal_pairs = [](const WholeSquare& in) HWY_ATTR {
    WholeSquare out;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      out[i] = {_mm512_shuffle_i64x2(in[2 * i].raw, in[2 * i + 1].raw, 0x88)};
      out[i + 4] = {_mm512_shuffle_i64x2(in[2 * i].raw, in[2 * i + 1].raw, 0xDD)};
    }
    return out;
  };
  WholeSquare pairs;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) {
    pairs[i] = {_mm512_unpacklo_epi64(square[2 * i].raw, square[2 * i + 1].raw)};
    pairs[i + 4] = {_mm512_unpackhi_epi64(square[2 * i].raw, square[2 * i + 1].raw)};
  }
  return deal_pairs(deal_pairs(pairs));
}

/// A count from 0 to 3 at each cell.
struct SmallCounts {
  Rows ones;
  Rows twos;
};

HWY_INLINE SmallCounts count_across(Rows row) {
  const Rows ones = gate<0x96>(western(row), row, eastern(row));
  return {ones, gate<0xD4>(eastern(row), row, ones)};
}

/// The sums of the first three and of the last three of four bits. The first is used up.
HWY_INLINE std::array<SmallCounts, 2> count_down(Rows first, Rows second, Rows third, Rows fourth) {
  const Rows middle = hn::Xor(second, third);
  const Rows upper = hn::Xor(middle, first);
  const Rows upper_twos = gate<0xE2>(first, middle, second);
  const Rows lower = hn::Xor(middle, fourth);
  return {{{upper, upper_twos}, {lower, gate<0xCA>(middle, fourth, second)}}};
}

/// The circuit of LifeRows, for nine cells that add up to `ones` and twice `twos`.
HWY_INLINE Rows next_cells(Rows row, SmallCounts ones, SmallCounts twos) {
  const Rows first = gate<0x16>(ones.twos, ones.ones, twos.twos);
  return gate<0x54>(ones.ones, row, gate<0xD6>(twos.ones, twos.twos, first));
}

/// Of a transposed square, where all rows but two in eight have their neighbours in the same lane.
HWY_INLINE void step_square(WholeSquare& rows) {
  std::array<SmallCounts, 10> across;
  across[1] = count_across(rows[0]);
  across[8] = count_across(rows[7]);
  const auto down = [](Rows v) HWY_ATTR { return Rows{_mm512_alignr_epi64(v.raw, v.raw, 7)}; };
  const auto up = [](Rows v) HWY_ATTR { return Rows{_mm512_alignr_epi64(v.raw, v.raw, 1)}; };
  across[0] = {down(across[8].ones), down(across[8].twos)};
  across[9] = {up(across[1].ones), up(across[1].twos)};
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 8; i += 2) {
    // Made no sooner than they are needed, these leave enough registers free.
    if (i < 6) across[i + 2] = count_across(rows[i + 1]);
    if (i < 6) across[i + 3] = count_across(rows[i + 2]);
    const SmallCounts* const four = &across[i];
    const auto ones = count_down(four[0].ones, four[1].ones, four[2].ones, four[3].ones);
    const auto twos = count_down(four[0].twos, four[1].twos, four[2].twos, four[3].twos);
    rows[i] = next_cells(rows[i], ones[0], twos[0]);
    rows[i + 1] = next_cells(rows[i + 1], ones[1], twos[1]);
  }
}

/// As Kernel::advance_centre().
HWY_INLINE void advance_whole_square(const Kernel::Square& leaves, int generations, Leaf& centre) {
  WholeSquare rows;
  const __m512i upper = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const __m512i lower = _mm512_add_epi32(upper, _mm512_set1_epi32(8));
#pragma GCC unroll 4
  for (std::size_t band = 0; band < 4; ++band) {
    const __m512i west = _mm512_loadu_si512(&leaves[band & 2]->rows[16 * (band % 2)]);
    const __m512i east = _mm512_loadu_si512(&leaves[band | 1]->rows[16 * (band % 2)]);
    rows[2 * band] = {_mm512_permutex2var_epi32(west, upper, east)};
    rows[2 * band + 1] = {_mm512_permutex2var_epi32(west, lower, east)};
  }
  rows = transposed(rows);
  for (int done = 0; done < generations; ++done) step_square(rows);
  rows = transposed(rows);
  const __m512i even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
  const auto middle = [&](std::size_t i) HWY_ATTR { return hn::ShiftRight<16>(rows[i]).raw; };
  _mm512_storeu_si512(centre.rows.data(), _mm512_permutex2var_epi32(middle(2), even, middle(3)));
  _mm512_storeu_si512(&centre.rows[16], _mm512_permutex2var_epi32(middle(4), even, middle(5)));
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
