// Walks over the cells of a tree. Nothing may make nodes in the store during a walk.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <span>

#include "engine/quadtree/builder.hpp"
#include "engine/quadtree/planes.hpp"
#include "hashlife/geometry.hpp"

namespace hashlife {

/// Visits every leaf that has live cells, with its top-left cell, in no particular order.
void for_each_leaf(const Store& store, Tree tree,
                   const std::function<void(const Point&, const Leaf&)>& visit);

struct BandLeaf {
  std::int64_t x;
  const Leaf* cells;
};

/// Visits each row of leaves that has live cells, from the top, with its leaves from the left.
/// Positions count from `origin`, and all cells must be within 2^62 of it.
void for_each_band(const Store& store, Tree tree, const Point& origin,
                   const std::function<void(std::int64_t y, std::span<const BandLeaf>)>& visit);

/// Visits each maximal run of live cells in reading order, under the terms of for_each_band().
template <class Visit>
void for_each_run(const Store& store, Tree tree, const Point& origin, const Visit& visit) {
  for_each_band(store, tree, origin, [&](std::int64_t top, std::span<const BandLeaf> leaves) {
    for (unsigned y = 0; y < leaf_side; ++y) {
      Run run{top + y, 0, 0};
      for (const BandLeaf& leaf : leaves) {
        for (std::uint64_t bits = leaf.cells->rows[y]; bits != 0;) {
          // Adding the lowest set bit carries through the run that it starts.
          const std::uint64_t carried = bits + (bits & -bits);
          const int start = std::countr_zero(bits);
          const int end = std::countr_zero(carried);
          bits &= carried;
          if (run.x + run.length != leaf.x + start) {
            if (run.length != 0) visit(run);
            run.x = leaf.x + start;
          }
          run.length = leaf.x + end - run.x;
        }
      }
      if (run.length != 0) visit(run);
    }
  });
}

/// The same for each maximal run of one state other than 0.
void for_each_state_run(const Store& store, const StateTree& tree, const Point& origin,
                        const std::function<void(const Run&, int state)>& visit);

}  // namespace hashlife
