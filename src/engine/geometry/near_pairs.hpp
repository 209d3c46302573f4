#pragma once

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "engine/geometry/cells.hpp"

namespace hashlife {

/// Calls visit(i, j) once for each pair of boxes that are within `distance` of each other.
template <class Visit>
void for_each_near_pair(std::span<const Box> boxes, std::int64_t distance, const Visit& visit) {
  // For a few, trying every pair is quicker than sorting. Boxes are apart if an overlap is
  // negative.
  if (boxes.size() <= 48) {
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const Box near = boxes[i].grown(distance);
      for (std::size_t j = i + 1; j < boxes.size(); ++j) {
        const Cell before = near.high - boxes[j].low;
        const Cell after = boxes[j].high - near.low;
        if ((before.x | before.y | after.x | after.y) >= 0) visit(i, j);
      }
    }
    return;
  }
  // Each upright strip is swept from the top. It is as wide as the widest box, so none is in more
  // than two.
  int strip_log2 = 5;
  for (const Box& box : boxes) {
    while ((box.width() + distance) >> strip_log2 != 0) ++strip_log2;
  }
  const auto first_strip = [&](std::size_t i) { return boxes[i].low.x >> strip_log2; };
  std::vector<std::tuple<std::int64_t, std::int64_t, std::size_t>> entries;
  entries.reserve(2 * boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (auto strip = first_strip(i); strip <= (boxes[i].high.x + distance) >> strip_log2;
         ++strip) {
      entries.emplace_back(strip, boxes[i].low.y, i);
    }
  }
  std::ranges::sort(entries);
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    const std::int64_t strip = std::get<0>(*entry);
    const std::size_t i = std::get<2>(*entry);
    const Box near = boxes[i].grown(distance);
    for (const auto& [other_strip, top, j] : std::span(entry + 1, entries.end())) {
      if (other_strip != strip || top > near.high.y) break;
      if (near.meets(boxes[j]) && std::max(first_strip(i), first_strip(j)) == strip) visit(i, j);
    }
  }
}

}  // namespace hashlife
