// Squares of cells. A square of level 0 is one cell, and one of level k is four of level k - 1.
// Each distinct square is stored once, so two of one level are equal just when their numbers are.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "basics.hpp"

namespace checker {

using Node = std::uint32_t;
using Quarters = std::array<Node, 4>;  ///< North-west, north-east, south-west and south-east.
inline constexpr Node dead = 0;        ///< The empty square, of any level.
inline constexpr Node alive = 1;       ///< A live cell.

class Quadtree {
 public:
  explicit Quadtree(std::size_t max_nodes) : max_nodes_(max_nodes) {}

  /// For a table beside the nodes, whose entries are larger.
  void check_size(std::size_t entries) const {
    if (entries > max_nodes_ / 4) throw std::length_error("it needs more than --nodes allows");
  }

  [[nodiscard]] Quarters quarters(Node node) const { return nodes_[node]; }

  Node join(const Quarters& quarters) {
    if (quarters == Quarters{}) return dead;
    if (2 * nodes_.size() > slots_.size()) {
      slots_.assign(2 * slots_.size(), dead);
      for (Node node = alive + 1; node < nodes_.size(); ++node) slot_of(nodes_[node]) = node;
    }
    Node& slot = slot_of(quarters);
    if (slot != dead) return slot;
    check_size(nodes_.size() / 4);
    nodes_.push_back(quarters);
    return slot = static_cast<Node>(nodes_.size() - 1);
  }

  /// The square that is `depth` levels down, in column x and row y of those.
  [[nodiscard]] Node below(Node node, int depth, unsigned x, unsigned y) const {
    while (depth-- > 0) node = nodes_[node][(y >> depth & 1) * 2 + (x >> depth & 1)];
    return node;
  }

  /// The square of half the side whose corner is (x, y) quarters of the side in; each is 0 to 2.
  Node part(Node node, unsigned x, unsigned y) {
    if (x != 1 && y != 1) return below(node, 1, x / 2, y / 2);
    return join({below(node, 2, x, y), below(node, 2, x + 1, y), below(node, 2, x, y + 1),
                 below(node, 2, x + 1, y + 1)});
  }

  /// The square of twice the side with this one in its middle. The level must be at least 1.
  Node padded(Node node) {
    const auto [nw, ne, sw, se] = quarters(node);
    return join({join({dead, dead, dead, nw}), join({dead, dead, ne, dead}),
                 join({dead, sw, dead, dead}), join({se, dead, dead, dead})});
  }

  /// Moves the cells by less than the side along each axis. Those that leave the square are lost.
  Node shifted(Node node, int level, const Vector& by) {
    // A move west is one east from the next square to the west, and likewise for north.
    Quarters around{};
    around[(by.y < 0 ? 0U : 2U) + (by.x < 0 ? 0U : 1U)] = node;
    const Integer side = power_of_two(level);
    Known<Node> known;
    return arrivals(join(around), level, {(by.x + side) % side, (by.y + side) % side}, known);
  }

  // These recursions keep their answers in `known`, so that each distinct square is visited once.
  template <class Answer>
  using Known = std::unordered_map<std::uint64_t, Answer>;

  Node exclusive_or(Node a, Node b, Known<Node>& known) {
    if (a == b || a == dead || b == dead) return a ^ b;  // Since dead is 0.
    const std::uint64_t pair = std::uint64_t{a} << 32 | b;
    if (known.contains(pair)) return known[pair];
    check_size(known.size());
    Quarters sum{};
    for (unsigned i = 0; i < 4; ++i) sum[i] = exclusive_or(nodes_[a][i], nodes_[b][i], known);
    return known[pair] = join(sum);
  }

  Integer population(Node node, Known<Integer>& known) const {
    if (node <= alive) return node;
    if (known.contains(node)) return known[node];
    Integer sum;
    for (const Node quarter : nodes_[node]) sum += population(quarter, known);
    return known[node] = sum;
  }

  /// The empty lines along the side where quarters a and b lie, in a square that is not empty.
  Integer margin(Node node, int level, unsigned a, unsigned b, Known<Integer>& known) const {
    if (level == 0) return 0;
    if (known.contains(node)) return known[node];
    Integer least = power_of_two(level);
    for (const unsigned i : {a, b, 3 - a, 3 - b}) {
      const Integer before = i == a || i == b ? 0 : power_of_two(level - 1);
      if (nodes_[node][i] == dead || least <= before) continue;
      least = std::min(least, before + margin(nodes_[node][i], level - 1, a, b, known));
    }
    return known[node] = least;
  }

 private:
  Node& slot_of(const Quarters& quarters) {
    std::uint64_t hash = 0;
    for (const Node quarter : quarters) hash = (hash + quarter) * 0x9E3779B97F4A7C15;
    for (std::uint64_t i = hash >> 32;; ++i) {
      Node& slot = slots_[i & (slots_.size() - 1)];
      if (slot == dead || nodes_[slot] == quarters) return slot;
    }
  }

  /// What is in the south-east quarter, of level k, after a move by `ahead` modulo 2^k.
  Node arrivals(Node node, int k, const Vector& ahead, Known<Node>& known) {
    if (node == dead || k == 0 || ahead == Vector{}) return nodes_[node][3];
    if (known.contains(node)) return known[node];
    const unsigned x = bit_test(ahead.x, static_cast<unsigned>(k - 1)) ? 0 : 1;
    const unsigned y = bit_test(ahead.y, static_cast<unsigned>(k - 1)) ? 0 : 1;
    Quarters all{};
    for (unsigned i = 0; i < 4; ++i) {
      all[i] = arrivals(part(node, x + i % 2, y + i / 2), k - 1, ahead, known);
    }
    return known[node] = join(all);
  }

  std::size_t max_nodes_;
  std::vector<Quarters> nodes_ = std::vector<Quarters>(2);
  std::vector<Node> slots_ = std::vector<Node>(1024);  // A hash table, in which `dead` is free.
};

}  // namespace checker
