// Finite sets of cells on the unbounded plane, and all that the checks do with them.
#pragma once

#include "automaton.hpp"

namespace checker {

/// Functions recurse once or twice for each level, so this bounds the stack.
inline int checked_level(int level) {
  return level <= 4096 ? level : throw std::length_error("it needs a square of side over 2^4096");
}

/// The cells of a square whose north-west cell is at `corner`. The checks see only *tight* ones, in
/// which that is the corner of the cells' own box and the level is the least, from 1, that holds
/// them. So two are the same set just when ==, and differ by a shift just when their nodes are ==.
struct Pattern {
  Node node = dead;
  int level = 1;
  Vector corner;

  [[nodiscard]] bool empty() const { return node == dead; }
  [[nodiscard]] Pattern moved(const Vector& by) const {
    return empty() ? *this : Pattern{node, level, corner + by};
  }
  friend bool operator==(const Pattern&, const Pattern&) = default;
};
using Patterns = std::vector<Pattern>;

class Plane : public Automaton {
 public:
  using Automaton::Automaton;

  [[nodiscard]] Integer count(const Pattern& p) const {
    Known<Integer> known;
    return population(p.node, known);
  }

  /// The pattern must not be empty.
  [[nodiscard]] Box box(const Pattern& p) const {
    const auto side = [&](unsigned a, unsigned b) {
      Known<Integer> known;
      return margin(p.node, p.level, a, b, known);
    };
    const Vector last = p.corner + diagonal(power_of_two(p.level) - 1);
    return {p.corner + Vector{side(0, 2), side(0, 1)}, last - Vector{side(1, 3), side(2, 3)}};
  }

  Pattern tight(Pattern p) {
    if (p.empty()) return {};
    const Box cells = box(p);
    Node node = shifted(p.node, p.level, p.corner - cells.low);
    for (; p.level > level_of(cells); --p.level) node = quarters(node)[0];
    return {node, p.level, cells.low};
  }

  /// The same patterns, all in one square. Empty ones are left out.
  Patterns aligned(Patterns patterns) {
    std::erase(patterns, Pattern{});
    Box all = patterns.empty() ? Box{} : Box{patterns[0].corner, patterns[0].corner};
    for (const Pattern& p : patterns) {
      all = all.joined({p.corner, p.corner + diagonal(power_of_two(p.level) - 1)});
    }
    const int level = level_of(all);
    for (Pattern& p : patterns) {
      for (; p.level < level; ++p.level) p.node = join({p.node, dead, dead, dead});
      p = {shifted(p.node, p.level, p.corner - all.low), p.level, all.low};
    }
    return patterns;
  }

  /// The cells that are in an odd number of the patterns.
  Pattern sum(const Patterns& patterns) {
    Pattern total;
    for (const Pattern& p : aligned(patterns)) {
      Known<Node> known;
      total = {exclusive_or(total.node, p.node, known), p.level, p.corner};
    }
    return tight(total);
  }

  /// What a pattern of generation `now` is after some more generations.
  Pattern advance(Pattern p, const Integer& now, const Integer& generations) {
    // The longest steps come first, so that each starts with the parity of `now`.
    for (int log2 = ceiling_log2(generations); log2 >= 0; --log2) {
      if (!bit_test(generations, static_cast<unsigned>(log2))) continue;
      p = with_room(p, log2);
      p = middle(p, future(p.node, {p.level, log2, now % rule().beat() != 0}));
      while (p.level > 1 && padded(part(p.node, 1, 1)) == p.node) p = middle(p, part(p.node, 1, 1));
    }
    return tight(p);
  }

  /// is_undisturbed() for aligned patterns, at every cell and for at least this many generations.
  bool stays_undisturbed(const Patterns& layers, const Integer& now, const Integer& generations) {
    const int log2 = ceiling_log2(generations);
    std::vector<Node> nodes;
    for (const Pattern& layer : layers) nodes.push_back(with_room(layer, log2).node);
    return is_undisturbed(nodes,
                          {with_room(layers[0], log2).level, log2, now % rule().beat() != 0});
  }

 private:
  static int level_of(const Box& box) {
    const Vector size = box.high - box.low + diagonal(1);
    return checked_level(std::max(1, ceiling_log2(std::max(size.x, size.y))));
  }

  /// These cells, in the place of the middle half of p's square.
  static Pattern middle(const Pattern& p, Node cells) {
    return {cells, p.level - 1, p.corner + diagonal(power_of_two(p.level - 2))};
  }

  /// The same cells, in a square whose middle half holds all that is within 2^log2 of the old one.
  Pattern with_room(Pattern p, int log2) {
    for (const int level = checked_level(std::max(p.level, log2 + 1) + 2); p.level < level;) {
      p = {padded(p.node), p.level + 1, p.corner - diagonal(power_of_two(p.level - 1))};
    }
    return p;
  }
};

}  // namespace checker
