#include "analysis/contents/match_tree.hpp"

#include <algorithm>

#include "analysis/contents/windows.hpp"
#include "base/deep_stack.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"

namespace hashlife {

class MatchTree::Searcher {
 public:
  Searcher(MatchTree& tree, const Store& store, const Needle& needle)
      : tree_(tree),
        store_(store),
        needle_(needle),
        side_(std::size_t{1} << tree.base_level_),
        stride_(2 * side_ / leaf_side + 1),
        bitmap_(2 * side_ * stride_) {}

  Index search(const Quad& nodes, Level level) {
    if (nodes.empty()) return 0;
    if (const auto found = known_.find(nodes); found != known_.end()) return found->second;
    Node node{};
    if (level == tree_.base_level_) {
      node = search_base(nodes);
    } else {
      for (int i = 0; Index & child : node) {
        child = search(children_from(store_, nodes, i % 2, i / 2), level - 1);
        ++i;
      }
    }
    const auto index = static_cast<Index>(node == Node{} ? 0 : tree_.nodes_.size());
    if (index != 0) tree_.nodes_.push_back(node);
    known_.try_emplace(nodes, index);
    return index;
  }

 private:
  // Not inlined, which keeps it out of every frame of the recursion.
  [[gnu::noinline]] Node search_base(const Quad& nodes) {
    if (tree_.base_level_ > leaf_level || needle_.forms.size() > 64) check_stop();
    std::ranges::fill(bitmap_, 0);
    for (std::size_t i = 0; const NodeId node : nodes.all()) {
      paint(node, tree_.base_level_, i % 2 * side_, i / 2 * side_);
      ++i;
    }
    // Each form is tried with its first live cell on each run of 32 cells that has any.
    occupied_.clear();
    for (std::size_t y = 1; y <= side_; ++y) {
      for (std::size_t word = 0; word + 1 < stride_; ++word) {
        if (bitmap_[y * stride_ + word] != 0) occupied_.emplace_back(word * leaf_side, y);
      }
    }
    const std::size_t first = tree_.hits_.size();
    for (std::uint32_t form = 0; form < needle_.forms.size(); ++form) {
      for (const auto& [x, y] : occupied_) try_form(form, x, y);
    }
    if (tree_.hits_.size() == first) return {};
    std::ranges::sort(std::span(tree_.hits_).subspan(first), {},
                      [](const Hit& hit) { return std::tuple(hit.y, hit.x, hit.form); });
    return {static_cast<Index>(first), static_cast<Index>(tree_.hits_.size()), 0, 0};
  }

  void paint(NodeId node, Level level, std::size_t x, std::size_t y) {
    if (node == NodeId::empty) return;
    if (level == leaf_level) {
      for (const std::uint32_t row : store_.cells(node).rows) {
        bitmap_[y++ * stride_ + x / leaf_side] = row;
      }
      return;
    }
    const std::size_t half = std::size_t{1} << (level - 1);
    for (std::size_t i = 0; const NodeId child : store_.children(node).all()) {
      paint(child, level - 1, x + i % 2 * half, y + i / 2 * half);
      ++i;
    }
  }

  /// The 32 cells from (x, y).
  [[nodiscard]] std::uint32_t cells_from(std::size_t x, std::size_t y) const {
    const std::uint32_t* const words = &bitmap_[y * stride_ + x / leaf_side];
    return static_cast<std::uint32_t>((words[0] | std::uint64_t{words[1]} << leaf_side) >>
                                      x % leaf_side);
  }

  /// Tries the frames that put a form's first live cell on the 32 cells from (x, y). That cell is
  /// in the frame's second row.
  void try_form(std::uint32_t form, std::size_t x, std::size_t y) {
    const std::vector<NeedleForm::Probe>& probes = needle_.forms[form].probes;
    const std::size_t lead = probes.front().x;
    const std::size_t left = std::max(x, lead) - lead;
    const std::size_t end = std::min(std::max(x + leaf_side, lead) - lead, side_);
    if (left >= end) return;
    auto possible = static_cast<std::uint32_t>((std::uint64_t{1} << (end - left)) - 1);
    for (const NeedleForm::Probe& probe : probes) {
      possible &= cells_from(left + probe.x, y - 1 + probe.y) ^ (probe.alive ? 0U : ~0U);
      if (possible == 0) return;
    }
    for (; possible != 0; possible &= possible - 1) {
      const auto column = left + static_cast<std::size_t>(std::countr_zero(possible));
      tree_.hits_.push_back(
          {static_cast<std::uint16_t>(column), static_cast<std::uint16_t>(y - 1), form});
    }
  }

  MatchTree& tree_;
  const Store& store_;
  const Needle& needle_;
  std::size_t side_;
  std::size_t stride_;  // In words, with one to spare.
  std::vector<std::uint32_t> bitmap_;
  std::vector<std::pair<std::size_t, std::size_t>> occupied_;
  HashMap<Quad, Index> known_;
};

/// Stamps reach only east and south, so a square is decided by its own matches and those of the
/// three squares to its north and west.
class MatchTree::Stamper {
 public:
  Stamper(const MatchTree& tree, Store& store, const std::vector<Cells>& stamps, Cell offset,
          Level base_level)
      : tree_(tree), store_(store), stamps_(stamps), offset_(offset), base_level_(base_level) {}

  /// The square is the last of the four.
  NodeId make(const Node& around, Level level) {
    if (around == Node{}) return NodeId::empty;
    if (const auto found = made_.find(around); found != made_.end()) return found->second;
    const auto child = [&](std::size_t x, std::size_t y) {
      return tree_.nodes_[around[y / 2 * 2 + x / 2]][y % 2 * 2 + x % 2];
    };
    const auto part = [&](std::size_t x, std::size_t y) {
      return make({child(x, y), child(x + 1, y), child(x, y + 1), child(x + 1, y + 1)}, level - 1);
    };
    const NodeId node = level == base_level_
                            ? make_base(around)
                            : store_.join({part(1, 1), part(2, 1), part(1, 2), part(2, 2)});
    made_.try_emplace(around, node);
    return node;
  }

 private:
  [[gnu::noinline]] NodeId make_base(const Node& around) {
    const std::int64_t side = std::int64_t{1} << base_level_;
    leaves_.clear();
    for (std::int64_t i = 0; const Index index : around) {
      stamp(index, base_level_, offset_ + Cell{i % 2 - 1, i / 2 - 1} * side);
      ++i;
    }
    return assemble(base_level_, {0, 0});
  }

  void stamp(Index index, Level level, Cell at) {
    if (index == 0) return;
    if (level > tree_.base_level_) {
      for (std::int64_t i = 0; const Index child : tree_.nodes_[index]) {
        stamp(child, level - 1, at + Cell{i % 2, i / 2} * (std::int64_t{1} << (level - 1)));
        ++i;
      }
      return;
    }
    check_stop();
    for (const Hit& hit : tree_.hits_of(index)) {
      for (const Cell cell : stamps_[hit.form]) {
        const auto [x, y] = at + Cell{hit.x, hit.y} + cell;
        if ((x | y) >> base_level_ != 0) continue;
        leaves_[{x / leaf_side, y / leaf_side}].rows[static_cast<std::size_t>(y % leaf_side)] |=
            1U << x % leaf_side;
      }
    }
  }

  /// `at` is in units of the node's side.
  NodeId assemble(Level level, Cell at) {
    if (level == leaf_level) {
      const auto found = leaves_.find(at);
      return found == leaves_.end() ? NodeId::empty : store_.leaf(found->second);
    }
    const auto part = [&](Cell place) { return assemble(level - 1, at * 2 + place); };
    return store_.join({part({0, 0}), part({1, 0}), part({0, 1}), part({1, 1})});
  }

  const MatchTree& tree_;
  Store& store_;
  const std::vector<Cells>& stamps_;
  Cell offset_;
  Level base_level_;
  HashMap<Node, NodeId> made_;
  HashMap<Cell, Leaf> leaves_;
};

MatchTree::MatchTree(Store& store, Tree haystack, const Needle& needle)
    : base_level_(std::max(leaf_level, bit_length(needle.frame_side - 1))),
      // The empty rim holds the frames that start outside the haystack, and any stamp.
      level_(std::max(haystack.level, 14) + 1) {
  const Quad whole{expand(store, haystack, level_).node, NodeId::empty, NodeId::empty,
                   NodeId::empty};
  root_ =
      with_stack_for(level_, [&] { return Searcher(*this, store, needle).search(whole, level_); });
}

Integer MatchTree::count() const {
  // Counting how often each node occurs, from the top down, keeps big numbers for two levels only.
  HashMap<Index, Integer> occurrences;
  occurrences[root_] = 1;
  for (Level level = level_; level > base_level_; --level) {
    HashMap<Index, Integer> below;
    for (const auto& [index, times] : occurrences) {
      for (const Index child : nodes_[index]) {
        if (child != 0) below[child] += times;
      }
    }
    occurrences = std::move(below);
  }
  Integer matches;
  for (const auto& [index, times] : occurrences) matches += times * hits_of(index).size();
  return matches;
}

void MatchTree::for_each(const std::function<bool(const Point&, std::size_t)>& visit) const {
  // The path is kept as quadrants and the place as bits, so a deep tree needs one big position.
  const Point start = corner(level_);
  Point offset;
  std::vector<std::pair<Index, std::size_t>> path;  // Each node, and its next child.
  if (root_ != 0) path.emplace_back(root_, 0);
  while (!path.empty()) {
    const Level level = level_ + 1 - static_cast<Level>(path.size());
    const auto [index, child] = path.back();
    if (level == base_level_) {
      const Point at{start.x + offset.x, start.y + offset.y};
      for (const Hit& hit : hits_of(index)) {
        if (!visit({at.x + hit.x, at.y + hit.y}, hit.form)) return;
      }
      path.pop_back();
      continue;
    }
    const auto place = [half = static_cast<unsigned>(level - 1)](Integer& value, bool second) {
      second ? bit_set(value, half) : bit_unset(value, half);
    };
    place(offset.x, (child & 1) != 0);
    place(offset.y, (child & 2) != 0);
    ++path.back().second;
    if (child == 4) {
      path.pop_back();
    } else if (nodes_[index][child] != 0) {
      path.emplace_back(nodes_[index][child], 0);
    }
  }
}

Tree MatchTree::stamped(Store& store, const std::vector<Cells>& stamps) const {
  Box reach;
  for (const Cells& stamp : stamps) {
    if (!stamp.empty()) reach = reach.joined(box_of(stamp));
  }
  // Stamps are moved so as to reach only east and south: by whole leaves, which are cheap to undo.
  const Cell offset{-floor_div<std::int64_t>(reach.low.x, leaf_side) * leaf_side,
                    -floor_div<std::int64_t>(reach.low.y, leaf_side) * leaf_side};
  const Cell far = reach.high + offset;
  const Level base_level = std::max(base_level_, bit_length(std::max(far.x, far.y)));
  const NodeId node = with_stack_for(level_, [&] {
    return Stamper(*this, store, stamps, offset, base_level).make({0, 0, 0, root_}, level_);
  });
  return shift(store, {node, level_}, -offset.x, -offset.y);
}

}  // namespace hashlife
