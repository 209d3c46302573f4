#include "engine/kernels/block_memo.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace hashlife {
namespace {

static_assert(std::endian::native == std::endian::little, "rows are taken apart as bytes");

constexpr std::size_t block_side = 8;
constexpr std::size_t leaf_blocks = leaf_side / block_side;
constexpr std::size_t least_entries = 1 << 8;
constexpr std::size_t first_entries = 1 << 13;
/// In a larger memo, a look-up misses the cache for about as long as the stepper would take.
constexpr std::size_t most_entries = 1 << 18;

// Rough costs, in the unit of `credit_`. They decide only which of two exact methods is used.
constexpr std::int64_t circuit_overhead = 8;  // Preparing a vector's inputs.
constexpr std::int64_t vectors_per_square = 48;
constexpr std::int64_t miss_cost = 80;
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
      stepper_(kernel.table()),
      max_entries_(std::clamp(max_bytes / sizeof(Entry), least_entries, most_entries)),
      credit_(max_credit) {
  grow_to(std::min(first_entries, max_entries_));
}

BlockMemo::Entry& BlockMemo::entry_for(const BlockGroup& group) const {
  // Odd factors, from the digits of pi and the golden ratio. Only the product's high half is good.
  const std::uint64_t hash = group[0] * 0x9E3779B97F4A7C15 + group[1] * 0x452821E638D01377 +
                             group[2] * 0xA4093822299F31D1 + group[3] * 0x243F6A8885A308D3;
  return entries_.as<Entry>()[(hash >> 32) * entry_count_ >> 32];
}

void BlockMemo::grow_to(std::size_t count) {
  entries_.resize(count * sizeof(Entry));
  entries_.touch(entry_count_ * sizeof(Entry), count * sizeof(Entry));
  misses_to_growth_ = static_cast<std::int64_t>(count);
  // Places keep their order, so from the top down nothing is overwritten before it has moved.
  for (std::size_t i = std::exchange(entry_count_, count); i-- > 0;) {
    const Entry entry = std::exchange(entries_.as<Entry>()[i], {});
    if (entry.group != BlockGroup{}) entry_for(entry.group) = entry;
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

  if (misses_to_growth_ < 0 && entry_count_ < max_entries_) {
    grow_to(std::min(6 * entry_count_, max_entries_));
  }
  if (mosaics_.size() < squares.size()) {
    places_.resize(squares.size() * 7 * 7);
    mosaics_.resize(squares.size());
  }
  for (std::size_t i = 0; i < squares.size(); ++i) {
    Mosaic& mosaic = mosaics_[i];
    for (std::size_t k = 0; k < 4; ++k) {
      cut_into_blocks(*squares[i][k], &mosaic.blocks[leaf_blocks * (8 * (k % 2) + k / 2)]);
    }
    mosaic.occupied = 0;
    for (std::size_t b = 0; b < mosaic.blocks.size(); ++b) {
      mosaic.occupied |= static_cast<std::uint64_t>(mosaic.blocks[b] != 0) << b;
    }
  }
  // Each round replaces a block by the one round its south-east corner, so the last row and
  // column drop out.
  std::uint64_t corners = ~0ULL;
  for (int done = 0; done < Kernel::max_generations; done += BlockStepper::generations) {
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
  const std::span mosaics(mosaics_.data(), count);
  Entry** place = places_.data();
  for (Mosaic& mosaic : mosaics) {
    const std::uint64_t pairs = mosaic.occupied | mosaic.occupied >> 1;
    mosaic.occupied = (pairs | pairs >> 8) & corners;  // For now, the groups that are not empty.
    for (std::uint64_t left = mosaic.occupied; left != 0; left &= left - 1) {
      const Block* const at = &mosaic.blocks[static_cast<unsigned>(std::countr_zero(left))];
      Entry* const entry = &entry_for({at[0], at[1], at[8], at[9]});
      __builtin_prefetch(entry);
      __builtin_prefetch(&entry->centre);
      *place++ = entry;
    }
  }
  const std::int64_t look_ups = place - places_.data();
  std::int64_t misses = 0;
  place = places_.data();
  for (Mosaic& mosaic : mosaics) {
    std::uint64_t occupied = 0;
    for (std::uint64_t left = mosaic.occupied; left != 0; left &= left - 1) {
      const auto number = static_cast<unsigned>(std::countr_zero(left));
      Block* const at = &mosaic.blocks[number];
      Entry& entry = **place++;
      const BlockGroup& held = entry.group;
      const Block differences =
          (held[0] ^ at[0]) | (held[1] ^ at[1]) | (held[2] ^ at[8]) | (held[3] ^ at[9]);
      if (differences != 0) [[unlikely]] {
        entry.group = {at[0], at[1], at[8], at[9]};
        entry.centre = stepper_.centre_of(entry.group);
        ++misses;
      }
      *at = entry.centre;
      occupied |= static_cast<std::uint64_t>(entry.centre != 0) << number;
    }
    mosaic.occupied = occupied;
  }
  credit_ -= look_ups * look_up_cost + misses * miss_cost;
  misses_to_growth_ -= misses;
}

}  // namespace hashlife
