#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/pages.hpp"
#include "engine/kernels/block_stepper.hpp"
#include "engine/kernels/kernel.hpp"

namespace hashlife {

/// A base case that remembers, for rules whose derived circuit is slow.
///
/// A square of four leaves is cut into 8x8 blocks. Any four that meet at a corner decide the block
/// round that corner four generations later, and four rounds of this give the square's centre.
/// Whole squares are seldom the same twice, but outside chaos such groups of blocks nearly always
/// are, and looking one up is far quicker than running the circuit. New ones go to a BlockStepper.
///
/// Not thread-safe. The kernel must outlive it.
class BlockMemo {
 public:
  /// For any rule but Life. The entries take at most `max_bytes`, or 10 KiB if that is more.
  BlockMemo(const Kernel& kernel, std::size_t max_bytes);

  /// Sets each of `centres` as Kernel::advance_centre() would, for max_generations from an even
  /// generation. While too few groups repeat for the memo to pay, it leaves the work to the kernel.
  void advance_centres(std::span<const Kernel::Square> squares, Leaf* centres);

 private:
  struct Entry {
    BlockGroup group;
    Block centre;
  };

  /// Laid out as a square is, with block (x, y) at number 8x + y.
  struct Mosaic {
    std::array<Block, 64> blocks;
    std::uint64_t occupied;  // A bit for each.
  };

  [[nodiscard]] Entry& entry_for(const BlockGroup& group) const;
  void grow_to(std::size_t count);
  void step_round(std::size_t count, std::uint64_t corners);

  const Kernel& kernel_;
  BlockStepper stepper_;
  std::size_t max_entries_;
  std::size_t entry_count_ = 0;
  std::int64_t misses_to_growth_ = 0;
  Pages entries_;  // Direct-mapped: a new group evicts the old.
  std::vector<Mosaic> mosaics_;
  std::vector<Entry*> places_;  // Of a round's groups, in order.
  std::int64_t credit_;         // Time saved lately, in evaluations of one gate on one vector.
};

}  // namespace hashlife
