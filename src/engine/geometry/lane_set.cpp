#include "engine/geometry/lane_set.hpp"

#include <algorithm>
#include <span>

namespace hashlife {

void LaneSet::add(std::int32_t first, std::int32_t last) {
  std::array<Range, max_ranges + 1> all{};
  std::size_t count = 0;
  std::size_t next = 0;
  for (; next < count_ && ranges_[next].last + 1 < first; ++next) all[count++] = ranges_[next];
  for (; next < count_ && ranges_[next].first <= last + 1; ++next) {
    first = std::min(first, ranges_[next].first);
    last = std::max(last, ranges_[next].last);
  }
  all[count++] = {first, last};
  for (; next < count_; ++next) all[count++] = ranges_[next];

  if (count > max_ranges) {
    const auto gap = [&](std::size_t i) { return std::int64_t{all[i + 1].first} - all[i].last; };
    std::size_t narrowest = 0;
    for (std::size_t i = 1; i < max_ranges; ++i) {
      if (gap(i) < gap(narrowest)) narrowest = i;
    }
    all[narrowest + 1].first = all[narrowest].first;
    std::shift_left(&all[narrowest], all.data() + count--, 1);
  }
  std::copy_n(all.begin(), count, ranges_.begin());
  count_ = static_cast<std::uint32_t>(count);
}

void LaneSet::add(const LaneSet& other, std::int32_t offset) {
  for (const Range& range : std::span(other.ranges_.data(), other.count_)) {
    add(range.first + offset, range.last + offset);
  }
}

bool LaneSet::is_near(const LaneSet& other, std::int32_t distance) const {
  for (const Range& ours : std::span(ranges_.data(), count_)) {
    for (const Range& theirs : std::span(other.ranges_.data(), other.count_)) {
      if (ours.first <= theirs.last + distance && theirs.first <= ours.last + distance) return true;
    }
  }
  return false;
}

}  // namespace hashlife
