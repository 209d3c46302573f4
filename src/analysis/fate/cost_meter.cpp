#include "analysis/fate/cost_meter.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/quadtree/fold.hpp"

namespace hashlife {

CostMeter::Cost CostMeter::measure(const Pattern& reached, const Integer& stride) {
  constexpr std::size_t places = std::size_t{1} << 17;
  seen_.resize(places);
  const Access access(reached);
  const Tree tree = access.tree(reached);
  std::vector<Work> new_nodes(static_cast<std::size_t>(tree.level) + 1);
  const auto note = [&](std::uint64_t hash, Level level) {
    const auto tag = static_cast<std::uint32_t>(hash >> 32);
    if (std::exchange(seen_[hash % places], tag) != tag) {
      ++new_nodes[static_cast<std::size_t>(level)];
    }
    return hash;
  };
  HashMap<NodeId, std::uint64_t> hashes;
  fold(
      access.store(), tree, hashes, [&](const Leaf& leaf) { return note(leaf.hash(), leaf_level); },
      [&](const std::array<std::uint64_t, 4>& parts, Level level) {
        return note(mix(mix(parts[0], parts[1]), mix(parts[2], parts[3])), level);
      });

  // The caps were fitted to the times of LifeWiki's hardest patterns: see `tools/bench fates`.
  Cost cost{std::ssize(hashes), std::ssize(hashes)};
  for (Level level = leaf_level; level <= tree.level; ++level) {
    const Work count = new_nodes[static_cast<std::size_t>(level)];
    const Work steps = Work{1} << std::clamp(bit_length(stride) + 1 - level, 0, 24);
    cost.hopeful += count * std::min<Work>(steps, 64);
    cost.cautious += count * std::min(steps, 8 * count);
  }
  return cost;
}

}  // namespace hashlife
