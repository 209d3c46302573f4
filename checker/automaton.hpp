// The rule, applied to squares by Gosper's HashLife. A cell affects only its eight neighbours, so a
// square of level k decides its own middle half for 2^(k - 2) generations.
#pragma once

#include <bitset>
#include <set>

#include "quadtree.hpp"

namespace checker {

/// A cell is stored as alive if it differs from the background, so a pattern is always finite.
struct Rule {
  /// A cell's next state, for each neighbourhood. The bits, high to low: NW N NE W C E SW S SE.
  std::bitset<512> table;
  bool even_background = false, odd_background = false;  ///< The state of all the far cells.

  /// Periods are multiples of this.
  [[nodiscard]] int beat() const { return even_background == odd_background ? 1 : 2; }
  [[nodiscard]] Node next(unsigned cells, bool odd) const {
    const bool before = odd ? odd_background : even_background;
    const bool after = odd ? even_background : odd_background;
    return static_cast<Node>(table[before ? 511 - cells : cells] != after);
  }
};

/// 2^log2 generations, from an even or an odd one, for a square whose level is at least log2 + 2.
/// It has two stages, on squares of half the side: first nine that overlap, and then four. The
/// longest step that a square allows spends half its time in each; others spend all in the second.
struct Step {
  int level, log2;
  bool odd;

  [[nodiscard]] bool is_longest() const { return log2 == level - 2; }
  [[nodiscard]] Step first() const { return {level - 1, log2 - 1, odd}; }
  [[nodiscard]] Step second() const {
    return is_longest() ? Step{level - 1, log2 - 1, odd != (log2 == 1)}
                        : Step{level - 1, log2, odd};
  }
  /// Never 0. The level is left out, since a node that is not empty has only one.
  [[nodiscard]] Node code() const { return static_cast<Node>(2 * log2 + (odd ? 2 : 1)); }
};

class Automaton : public Quadtree {
 public:
  Automaton(const Rule& rule, std::size_t max_nodes) : Quadtree(max_nodes), rule_(rule) {}

  [[nodiscard]] const Rule& rule() const { return rule_; }

  /// The middle half of the square, after the step.
  Node future(Node node, Step step) {
    if (node == dead) return dead;
    if (node >= futures_.size()) futures_.resize(node + std::size_t{1});
    if (futures_[node].first == step.code()) return futures_[node].second;
    Quarters middle = step.level == 2 ? Quarters{} : halfway(node, step);
    for (unsigned i = 0; i < 4; ++i) {
      middle[i] = step.level == 2 ? rule_.next(neighbourhood(node, i), step.odd)
                                  : future(middle[i], step.second());
    }
    futures_[node] = {step.code(), join(middle)};
    return futures_[node].second;
  }

  /// Let each layer evolve alone through the step. Is it true, at each generation and each cell of
  /// the middle half that has a cell of the first layer in its neighbourhood, that the next state
  /// of the layers' union is the sum of their own next states?
  bool is_undisturbed(std::vector<Node> layers, Step step) {
    if (layers.front() == dead) return true;
    std::erase(layers, dead);
    if (layers.size() == 1 || undisturbed_.contains({layers, step.code()})) return true;
    // The middle halves of each stage's squares cover this one's.
    std::vector<Node> squares(layers.size());
    for (unsigned i = 0; i < 9 && step.is_longest() && step.level > 2; ++i) {
      for (std::size_t j = 0; j < layers.size(); ++j) squares[j] = part(layers[j], i % 3, i / 3);
      if (!is_undisturbed(squares, step.first())) return false;
    }
    for (unsigned i = 0; i < 4 && step.level > 2; ++i) {
      for (std::size_t j = 0; j < layers.size(); ++j) squares[j] = halfway(layers[j], step)[i];
      if (!is_undisturbed(squares, step.second())) return false;
    }
    for (unsigned i = 0; i < 4 && step.level == 2; ++i) {
      if (neighbourhood(layers.front(), i) != 0 && !adds_up(layers, i, step)) return false;
    }
    check_size(undisturbed_.size());
    undisturbed_.emplace(layers, step.code());
    return true;
  }

 private:
  /// In a square of level 2, for one of the four middle cells, numbered as quarters are.
  [[nodiscard]] unsigned neighbourhood(Node node, unsigned cell) const {
    unsigned bits = 0;
    for (unsigned i = 0; i < 9; ++i) {
      bits = 2 * bits + below(node, 2, cell % 2 + i % 3, cell / 2 + i / 3);
    }
    return bits;
  }

  [[nodiscard]] bool adds_up(const std::vector<Node>& layers, unsigned cell, Step step) const {
    unsigned together = 0;
    unsigned sum = 0;
    for (const Node layer : layers) {
      together |= neighbourhood(layer, cell);
      sum += rule_.next(neighbourhood(layer, cell), step.odd);
    }
    return sum == rule_.next(together, step.odd);
  }

  /// The four squares that the second stage starts from.
  Quarters halfway(Node node, Step step) {
    std::array<Node, 9> n{};
    for (unsigned i = 0; i < 9; ++i) {
      const Node square = part(node, i % 3, i / 3);
      n[i] = step.is_longest() ? future(square, step.first()) : part(square, 1, 1);
    }
    return {join({n[0], n[1], n[3], n[4]}), join({n[1], n[2], n[4], n[5]}),
            join({n[3], n[4], n[6], n[7]}), join({n[4], n[5], n[7], n[8]})};
  }

  Rule rule_;
  std::vector<std::pair<Node, Node>> futures_;  // Each node's last step, and what that gave.
  std::set<std::pair<std::vector<Node>, Node>> undisturbed_;  // Layers, and a step.
};

}  // namespace checker
