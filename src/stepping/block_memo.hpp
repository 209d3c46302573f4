#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/pages.hpp"
#include "stepping/kernel.hpp"

namespace hashlife {

/// A base case that remembers, for rules whose derived circuit is slow.
///
/// A square of four leaves is cut into 8x8 blocks. Any four that meet at a corner decide the block
/// round that corner four generations later, and four rounds of this give the square's centre.
/// Whole squares are seldom the same twice, but outside chaos such groups of blocks nearly always
/// are, and looking one up is far quicker than running the circuit on it.
///
/// Not thread-safe. The kernel must outlive it.
class BlockMemo {
 public:
  /// The memo takes at most `max_bytes`, or a few kilobytes if that is more.
  BlockMemo(const Kernel& kernel, std::size_t max_bytes);

  /// Sets each of `centres` as Kernel::advance_centre() would, for max_generations from an even
  /// generation. While too few groups repeat for the memo to pay, it leaves the work to the kernel.
  void advance_centres(std::span<const Kernel::Square> squares, Leaf* centres);

 private:
  using Block = std::uint64_t;         // Byte y is row y.
  using Group = std::array<Block, 4>;  // North-west, south-west, north-east, south-east.

  struct Entry {
    Group group;
    Block centre;
  };

  /// Laid out as a square is, with block (x, y) at number 8x + y.
  struct Mosaic {
    std::array<Block, 64> blocks;
    std::uint64_t occupied;  // A bit for each.

    /// For a block whose bit is clear.
    void set(std::size_t number, Block block) {
      blocks[number] = block;
      occupied |= static_cast<std::uint64_t>(block != 0) << number;
    }
  };

  struct LookUp {
    Entry* entry;
    std::uint32_t mosaic;
    std::uint32_t block;
  };

  struct Miss {
    Group group;
    LookUp place;
  };

  [[nodiscard]] Entry& entry_for(const Group& group) const;
  void grow_to(std::size_t bytes);
  void step_round(std::size_t count, std::uint64_t corners);
  void compute_misses(std::span<const Miss> misses);

  const Kernel& kernel_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::size_t entry_count_ = 0;
  std::int64_t misses_to_growth_ = 0;
  Pages entries_;  // Direct-mapped: a new group evicts the old.
  std::vector<Mosaic> mosaics_;
  std::vector<LookUp> look_ups_;
  std::vector<Miss> misses_;
  std::array<std::vector<std::uint64_t>, 2> rows_;
  std::int64_t credit_;  // Time saved lately, in evaluations of one gate on one vector.
};

}  // namespace hashlife
