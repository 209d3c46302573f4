#include "analysis/measures/symmetry.hpp"

#include <algorithm>

#include "analysis/objects/apgcode.hpp"
#include "base/limits.hpp"
#include "engine/rules/neighbourhood.hpp"

namespace hashlife {
namespace {

using Turning = ApgcodeWriter::Orientation;

/// Catagolue's name for the group of these turns of the square, whose fixed shape has this box.
std::string symmetry_group_name(const std::vector<Turning>& group, const Box& box) {
  const auto has = [&](const Turning& turn) { return std::ranges::count(group, turn) != 0; };
  // The number of cells that meet at the middle.
  const auto across = [](std::int64_t side) { return side % 2 == 0 ? 2 : 1; };
  const std::string middle = std::to_string(across(box.width()) * across(box.height()));
  const bool flips_x = has({-1, 0, 0, 1});
  switch (group.size()) {
    case 8: return "D8_" + middle;
    case 4:
      if (has({0, -1, 1, 0})) return "C4_" + middle;
      return (flips_x ? "D4_+" : "D4_x") + middle;
    case 2:
      if (has({-1, 0, 0, -1})) return "C2_" + middle;
      if (!flips_x && !has({1, 0, 0, -1})) return "D2_x";
      return "D2_+" + std::to_string(across(flips_x ? box.width() : box.height()));
    default: return "C1";
  }
}

}  // namespace

void measure_symmetry(const Cycle& cycle, const Rule& rule, Periodic& periodic) {
  const ApgcodeWriter codes(rule, false);
  const Cells& first = cycle.phases.front();
  // Under a strobing rule, the same cells in a generation of the other parity are another thing.
  const std::int64_t beat = strobes(rule.table()) ? 2 : 1;
  std::int64_t mod = cycle.period();
  std::vector<Turning> group;
  bool square = true;
  for (const Turning& turn : codes.orientations()) {
    check_stop();
    square = square && std::ranges::count(turn, 0) == 2;
    Cells image = turned(first, turn);
    std::ranges::sort(image);
    if (offset_between(image, first)) group.push_back(turn);
    for (std::int64_t time = beat; time < mod; time += beat) {
      if (offset_between(image, cycle.phases[static_cast<std::size_t>(time)])) mod = time;
    }
  }
  periodic.mod = mod;
  if (square) periodic.symmetry = symmetry_group_name(group, box_of(first));
}

}  // namespace hashlife
