#include "stepping/block_memo.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace hashlife {
namespace {

static_assert(std::endian::native == std::endian::little, "rows are taken apart as bytes");

constexpr int generations_per_round = 4;
constexpr std::size_t block_side = 8;
constexpr std::size_t leaf_blocks = leaf_side / block_side;
constexpr std::size_t least_bytes = std::size_t{1} << 13;
constexpr std::size_t first_bytes = std::size_t{1} << 19;
constexpr std::size_t most_bytes = std::size_t{32} << 20;

// Rough costs, in the unit of `credit_`. They decide only which of two exact methods is used.
constexpr std::int64_t circuit_overhead = 8;  // Preparing a vector's inputs.
constexpr std::int64_t vectors_per_square = 48;
constexpr std::int64_t vectors_per_miss = 3;
constexpr std::int64_t look_up_cost = 4;
/// Enough to fill a cold memo.
constexpr std::int64_t max_credit = 1 << 22;
/// While the memo loses, this share of the kernel's time goes to trying it again.
constexpr std::int64_t retry_divisor = 32;

std::int64_t vector_cost(const Kernel& kernel) {
  return std::ssize(kernel.circuit(false).gates) + circuit_overhead;
}

/// A leaf as four columns of bytes, each of which is four blocks.
using Columns = std::array<std::array<std::uint8_t, leaf_side>, leaf_blocks>;
using LeafBytes = std::array<std::uint8_t, sizeof(Leaf)>;

void cut_into_blocks(const Leaf& leaf, std::uint64_t* blocks) {
  const auto bytes = std::bit_cast<LeafBytes>(leaf);
  Columns columns;
  for (std::size_t y = 0; y < leaf_side; ++y) {
    for (std::size_t x = 0; x < leaf_blocks; ++x) columns[x][y] = bytes[leaf_blocks * y + x];
  }
  for (std::size_t x = 0; x < leaf_blocks; ++x) std::memcpy(blocks + 8 * x, &columns[x], leaf_side);
}

Leaf leaf_of_blocks(const std::uint64_t* blocks) {
  Columns columns;
  for (std::size_t x = 0; x < leaf_blocks; ++x) std::memcpy(&columns[x], blocks + 8 * x, leaf_side);
  LeafBytes bytes;
  for (std::size_t y = 0; y < leaf_side; ++y) {
    for (std::size_t x = 0; x < leaf_blocks; ++x) bytes[leaf_blocks * y + x] = columns[x][y];
  }
  return std::bit_cast<Leaf>(bytes);
}

}  // namespace

BlockMemo::BlockMemo(const Kernel& kernel, std::size_t max_bytes)
    : kernel_(kernel),
      max_bytes_(std::clamp(max_bytes, least_bytes, most_bytes)),
      credit_(max_credit) {
  grow_to(std::min(first_bytes, max_bytes_));
}

BlockMemo::Entry& BlockMemo::entry_for(const Group& group) const {
  const std::uint64_t hash = mix(mix(group[0], group[1]), mix(group[2], group[3]));
  return entries_.as<Entry>()[(hash >> 32) * entry_count_ >> 32];
}

void BlockMemo::grow_to(std::size_t bytes) {
  entries_.resize(bytes);
  entries_.touch(std::exchange(bytes_, bytes), bytes);
  misses_to_growth_ = static_cast<std::int64_t>(bytes / sizeof(Entry) / 2);
  // Places keep their order, so from the top down nothing is overwritten before it has moved.
  for (std::size_t i = std::exchange(entry_count_, bytes / sizeof(Entry)); i-- > 0;) {
    const Entry entry = std::exchange(entries_.as<Entry>()[i], {});
    if (entry.group != Group{}) entry_for(entry.group) = entry;
  }
}

void BlockMemo::advance_centres(std::span<const Kernel::Square> squares, Leaf* centres) {
  const std::int64_t kernel_cost = std::ssize(squares) * vectors_per_square * vector_cost(kernel_);
  if (credit_ < 0) {
    for (const Kernel::Square& square : squares) {
      kernel_.advance_centre(square, Kernel::max_generations, false, *centres++);
    }
    credit_ += kernel_cost / retry_divisor;
    // A trial must be long enough to replace what has gone stale.
    if (credit_ >= 0) credit_ = max_credit / 4;
    return;
  }

  if (misses_to_growth_ < 0 && 4 * bytes_ <= max_bytes_) grow_to(4 * bytes_);
  if (mosaics_.size() < squares.size()) {
    look_ups_.resize(squares.size() * 7 * 7);
    misses_.resize(look_ups_.size());
    mosaics_.resize(squares.size());
  }
  for (std::size_t i = 0; i < squares.size(); ++i) {
    Mosaic& mosaic = mosaics_[i];
    for (std::size_t k = 0; k < 4; ++k) {
      cut_into_blocks(*squares[i][k], &mosaic.blocks[leaf_blocks * (8 * (k % 2) + k / 2)]);
    }
    mosaic.occupied = 0;
    for (std::size_t b = 0; b < mosaic.blocks.size(); ++b) mosaic.set(b, mosaic.blocks[b]);
  }
  // Each round replaces a block by the one round its south-east corner, so the last row and
  // column drop out.
  std::uint64_t corners = ~0ULL;
  for (int done = 0; done < Kernel::max_generations; done += generations_per_round) {
    corners = corners >> 8 & corners >> 1 & 0x7F7F7F7F7F7F7F7F;
    step_round(squares.size(), corners);
  }
  for (std::size_t i = 0; i < squares.size(); ++i) {
    centres[i] = leaf_of_blocks(mosaics_[i].blocks.data());
  }
  credit_ = std::min(credit_ + kernel_cost, max_credit);
  if (credit_ < 0) credit_ = -max_credit / 4;
}

/// All of a round's entries are fetched before any is read, so that their cache misses overlap.
void BlockMemo::step_round(std::size_t count, std::uint64_t corners) {
  LookUp* look_up = look_ups_.data();
  for (std::uint32_t number = 0; number < count; ++number) {
    Mosaic& mosaic = mosaics_[number];
    const std::uint64_t pairs = mosaic.occupied | mosaic.occupied >> 1;
    mosaic.occupied = 0;
    for (std::uint64_t left = (pairs | pairs >> 8) & corners; left != 0; left &= left - 1) {
      const auto block = static_cast<std::uint32_t>(std::countr_zero(left));
      const Block* const at = &mosaic.blocks[block];
      Entry* const entry = &entry_for({at[0], at[1], at[8], at[9]});
      __builtin_prefetch(entry);
      __builtin_prefetch(&entry->centre);
      *look_up++ = {entry, number, block};
    }
  }
  Miss* miss = misses_.data();
  for (const LookUp place : std::span(look_ups_.data(), look_up)) {
    Mosaic& mosaic = mosaics_[place.mosaic];
    Block* const at = &mosaic.blocks[place.block];
    const Group group{at[0], at[1], at[8], at[9]};
    const Group& held = place.entry->group;
    if (((held[0] ^ group[0]) | (held[1] ^ group[1]) | (held[2] ^ group[2]) |
         (held[3] ^ group[3])) == 0) {
      mosaic.set(place.block, place.entry->centre);
    } else {
      *miss++ = {group, place};
    }
  }
  credit_ -= (look_up - look_ups_.data()) * look_up_cost +
             (miss - misses_.data()) * vectors_per_miss * vector_cost(kernel_);
  misses_to_growth_ -= miss - misses_.data();
  if (miss != misses_.data()) compute_misses({misses_.data(), miss});
}

/// Lays the groups out four abreast and steps them as one bitmap. What leaks in from a neighbour
/// has no time to reach a group's centre.
void BlockMemo::compute_misses(std::span<const Miss> misses) {
  constexpr std::size_t side = 2 * block_side;
  constexpr std::size_t abreast = 64 / side;
  constexpr std::size_t spare = Kernel::max_lanes;
  const std::size_t count = (misses.size() + abreast - 1) / abreast * side;
  for (auto& rows : rows_) rows.resize(std::max(rows.size(), count + 2 * spare));
  const auto row_of = [&](std::size_t miss, std::size_t y) {
    return reinterpret_cast<std::uint8_t*>(&rows_[0][spare + miss / abreast * side + y]) +
           miss % abreast * 2;
  };

  for (std::size_t i = 0; i < misses.size(); ++i) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 2 * side>>(misses[i].group);
    std::uint8_t* const first = row_of(i, 0);
    for (std::size_t y = 0; y < side; ++y) {
      first[8 * y] = bytes[y];
      first[8 * y + 1] = bytes[side + y];
    }
  }
  for (std::size_t done = 0; done < generations_per_round; ++done) {
    kernel_.step_rows(&rows_[done % 2][spare], &rows_[1 - done % 2][spare], count, done % 2 != 0);
  }
  for (std::size_t i = 0; i < misses.size(); ++i) {
    const std::uint8_t* const first = row_of(i, block_side / 2);
    Block centre = 0;
    for (std::size_t y = 0; y < block_side; ++y) {
      centre |= Block{static_cast<std::uint8_t>(first[8 * y] >> 4 | first[8 * y + 1] << 4)}
                << 8 * y;
    }
    const auto& [group, place] = misses[i];
    *place.entry = {group, centre};
    mosaics_[place.mosaic].set(place.block, centre);
  }
}

}  // namespace hashlife
