// Where a needle's forms stand, as a quadtree of its own.
//
// A frame that starts in a node lies within that node and the three to its east and south, so long
// as nodes are no smaller than frames. Those four ids decide the node's matches, and each distinct
// four are searched once.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "analysis/contents/needle.hpp"
#include "engine/quadtree/tree.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// It holds no ids of the store, and is immutable. Functions may throw Stopped.
class MatchTree {
 public:
  /// Call it within Store::build().
  MatchTree(Store& store, Tree haystack, const Needle& needle);

  [[nodiscard]] Integer count() const;

  /// Visits the corner of each match's frame, with the number of its form, until that is false.
  void for_each(const std::function<bool(const Point&, std::size_t form)>& visit) const;

  /// The union of stamps[form], in the frame of each match. Call it within Store::build().
  [[nodiscard]] Tree stamped(Store& store, const std::vector<Cells>& stamps) const;

 private:
  class Searcher;
  class Stamper;

  /// An index into `nodes_`, where 0 has no matches.
  using Index = std::uint32_t;
  /// Four children; or at the base level, the first and the end of its stretch of `hits_`.
  using Node = std::array<Index, 4>;
  struct Hit {
    std::uint16_t x;
    std::uint16_t y;
    std::uint32_t form;
  };

  [[nodiscard]] std::span<const Hit> hits_of(Index base) const {
    return std::span(hits_).subspan(nodes_[base][0], nodes_[base][1] - nodes_[base][0]);
  }

  Level base_level_;
  Level level_;  // It lies where a tree of this level does.
  std::vector<Node> nodes_{Node{}};
  std::vector<Hit> hits_;
  Index root_ = 0;
};

}  // namespace hashlife
