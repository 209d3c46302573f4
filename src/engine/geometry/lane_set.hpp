#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace hashlife {

/// Lanes, numbered by integers, as a few ranges. It holds every lane that was added, and when that
/// would take too many ranges, the narrowest gaps between them too.
class LaneSet {
 public:
  /// From `first` to `last`, both included.
  void add(std::int32_t first, std::int32_t last);
  void add(const LaneSet& other, std::int32_t offset);

  /// Whether a lane of each are at most `distance` apart.
  [[nodiscard]] bool is_near(const LaneSet& other, std::int32_t distance) const;

 private:
  struct Range {
    std::int32_t first;
    std::int32_t last;
  };
  static constexpr std::size_t max_ranges = 7;

  std::array<Range, max_ranges> ranges_{};  // In order, and apart.
  std::uint32_t count_ = 0;
};

}  // namespace hashlife
