// The nodes of the quadtree.
//
// A node of level k is a square of side 2^k. Level 5 is a leaf, a 32x32 bitmap; every higher level
// is a branch of four children. Each distinct square is stored once, so equal squares have equal
// ids, and a pattern with repeats is a small graph however large its area.
//
// A branch also remembers its *result*: its central half, 2^(k-2) generations later, which is as
// far as the square alone decides. This is Gosper's HashLife ("Exploiting regularities in large
// cellular spaces", 1984); engine/jumping/recursion.hpp computes the results.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace hashlife {

/// The base-2 logarithm of a node's side.
using Level = int;

inline constexpr Level leaf_level = 5;
inline constexpr int leaf_side = 1 << leaf_level;

/// The top bit tells a leaf from a branch; the rest is an index into that kind's table.
enum class NodeId : std::uint32_t {
  empty = 0,              ///< The dead square, at every level.
  reserved = 0xFFFFFFFE,  ///< In place of a result that some thread is computing.
  unknown = 0xFFFFFFFF,   ///< In place of a result that nobody has computed.
};

inline constexpr std::uint32_t leaf_flag = 0x80000000;

[[nodiscard]] constexpr std::uint32_t raw(NodeId id) { return static_cast<std::uint32_t>(id); }
[[nodiscard]] constexpr std::uint32_t index_of(NodeId id) { return raw(id) & ~leaf_flag; }
[[nodiscard]] constexpr bool is_leaf(NodeId id) { return (raw(id) & leaf_flag) != 0; }
[[nodiscard]] constexpr bool is_known(NodeId result) { return result < NodeId::reserved; }
[[nodiscard]] constexpr NodeId branch_id(std::uint32_t index) { return NodeId{index}; }
[[nodiscard]] constexpr NodeId leaf_id(std::uint32_t index) {
  return index == 0 ? NodeId::empty : NodeId{index | leaf_flag};
}

/// Mixes two words by folding their 128-bit product. The constants, from the digits of pi, keep
/// either factor from being small.
[[nodiscard]] inline std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
  a ^= 0x243F6A8885A308D3;
  b ^= 0xA4093822299F31D1;
  // Two multiplications, since GCC passes a whole 128-bit product through memory.
  return a * b ^ static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b >> 64);
}

/// A square as two layers of one level, which have no cell in common: see
/// engine/jumping/layers.hpp.
struct Layered {
  NodeId first = NodeId::empty;
  NodeId second = NodeId::empty;

  friend bool operator==(const Layered&, const Layered&) = default;
};

/// Four nodes of one level, in a square.
struct Quad {
  NodeId nw;
  NodeId ne;
  NodeId sw;
  NodeId se;

  [[nodiscard]] std::array<NodeId, 4> all() const { return {nw, ne, sw, se}; }
  [[nodiscard]] NodeId at(bool east, bool south) const {
    return all()[(south ? 2U : 0U) + (east ? 1U : 0U)];
  }
  [[nodiscard]] bool empty() const { return (words()[0] | words()[1]) == 0; }
  [[nodiscard]] bool has_leaves() const {
    return is_leaf(NodeId{raw(nw) | raw(ne) | raw(sw) | raw(se)});
  }
  /// kernels/branch_finder.cpp computes its top half too, in vectors, so both must change together.
  [[nodiscard]] std::uint64_t hash() const {
    const std::uint64_t both = std::uint64_t{raw(nw) + salts[0]} * (raw(ne) + salts[1]) ^
                               std::uint64_t{raw(sw) + salts[2]} * (raw(se) + salts[3]);
    return both ^ both << 32;
  }

  /// They keep the factors of hash() from being small.
  static constexpr std::array<std::uint32_t, 4> salts{0x243F6A88, 0x45A308D3, 0x33198A2E,
                                                      0x53707345};

  friend bool operator==(const Quad& a, const Quad& b) {
    return ((a.words()[0] ^ b.words()[0]) | (a.words()[1] ^ b.words()[1])) == 0;
  }
  template <class State>
  friend State AbslHashValue(State state, const Quad& quad) {
    return State::combine(std::move(state), quad.hash());
  }

 private:
  [[nodiscard]] std::array<std::uint64_t, 2> words() const {
    return std::bit_cast<std::array<std::uint64_t, 2>>(*this);
  }
};

/// 32x32 cells. Bit x of rows[y] is the cell at (x, y).
struct Leaf {
  std::array<std::uint32_t, leaf_side> rows;

  [[nodiscard]] bool empty() const {
    std::uint32_t any = 0;
    for (const std::uint32_t row : rows) any |= row;
    return any == 0;
  }
  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t hash = 0;
    for (std::size_t y = 0; y < rows.size(); y += 4) {
      // The rotation makes position count, without chaining the multiplications.
      hash = std::rotl(hash, 23) + mix(pair(y), pair(y + 2));
    }
    return mix(hash, 0);
  }
  [[nodiscard]] int population() const {
    // Baseline x86-64 has no instruction for std::popcount, but it can do this in vectors.
    std::uint32_t halves = 0;
    for (std::uint32_t row : rows) {
      row -= row >> 1 & 0x55555555;
      row = (row & 0x33333333) + (row >> 2 & 0x33333333);
      row = (row + (row >> 4)) & 0x0F0F0F0F;
      halves += (row + (row >> 8)) & 0x00FF00FF;
    }
    return static_cast<int>((halves & 0xFFFF) + (halves >> 16));
  }

  friend bool operator==(const Leaf& a, const Leaf& b) {
    std::uint32_t difference = 0;
    for (std::size_t y = 0; y < a.rows.size(); ++y) difference |= a.rows[y] ^ b.rows[y];
    return difference == 0;
  }

 private:
  [[nodiscard]] std::uint64_t pair(std::size_t y) const {
    return rows[y] | std::uint64_t{rows[y + 1]} << 32;
  }
};

}  // namespace hashlife
