// From a regular stage on, each cell's surroundings are those of an endless pattern round one
// corner. At three times that stage the middle of every ribbon is clear of both its ends, so one
// period there shows all the neighbourhoods that can ever occur again.
#include "analysis/growth/growth_rules.hpp"

#include "analysis/contents/windows.hpp"
#include "analysis/growth/regular_stage.hpp"
#include "analysis/measures/rule_ranges.hpp"
#include "base/hash_map.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/size_and_motion.hpp"

namespace hashlife {
namespace {

/// Gathers the neighbourhoods of one generation after another, looking only at new squares.
class NeighbourhoodCollector {
 public:
  void add(const Pattern& state) {
    constexpr std::size_t most_remembered = std::size_t{1} << 17;
    const Access access(state);
    Store& store = access.store();
    const Tree tree = store.build(
        [&] { return expand(store, access.tree(state), access.tree(state).level + 1); });
    if (std::exchange(collections_, store.collections()) != collections_ ||
        seen_.size() > most_remembered) {
      seen_.clear();
    }
    add_square(store, {tree.node, NodeId::empty, NodeId::empty, NodeId::empty}, tree.level);
  }

  [[nodiscard]] Rule::Table occurring() const {
    Rule::Table table = 1;
    for (std::size_t i = 0; i < mirrored_.size(); ++i) {
      if (mirrored_[i]) {
        table.set((i & 0b010'010'010) | (i >> 2 & 0b001'001'001) | (i << 2 & 0b100'100'100));
      }
    }
    return table;
  }

 private:
  /// The neighbourhoods whose top-left cell is in the first of four nodes.
  void add_square(const Store& store, const Quad& nodes, Level level) {
    if (nodes.empty() || !seen_.try_emplace(nodes).second) return;
    if (level == leaf_level) {
      add_leaves(store.cells(nodes));
      return;
    }
    for (int i = 0; i < 4; ++i) {
      add_square(store, children_from(store, nodes, i % 2, i / 2), level - 1);
    }
  }

  void add_leaves(const std::array<const Leaf*, 4>& leaves) {
    const auto row = [&](std::size_t y) {
      const std::size_t west = y / leaf_side * 2;
      return leaves[west]->rows[y % leaf_side] |
             std::uint64_t{leaves[west + 1]->rows[y % leaf_side]} << leaf_side;
    };
    for (std::size_t y = 0; y < leaf_side; ++y) {
      const std::array rows{row(y), row(y + 1), row(y + 2)};
      const std::uint64_t any = rows[0] | rows[1] | rows[2];
      for (auto places = static_cast<std::uint32_t>(any | any >> 1 | any >> 2); places != 0;
           places &= places - 1) {
        const int x = std::countr_zero(places);
        const auto three = [x](std::uint64_t bits) { return static_cast<unsigned>(bits >> x & 7); };
        mirrored_[three(rows[0]) << 6 | three(rows[1]) << 3 | three(rows[2])] = true;
      }
    }
  }

  std::array<bool, 512> mirrored_{};  // Columns run the other way in a leaf than in a table.
  HashMap<Quad, bool> seen_;
  std::uint64_t collections_ = 0;
};

using RangeOfKind = std::optional<RuleRange> (*)(const Rule::Table&, const Rule&);

/// Later generations can only narrow a range, and never past a rule of its own kind. So one that
/// has closed on the rule is certain.
bool has_closed(RangeOfKind range_of, const Rule::Table& occurring, const Rule& rule) {
  const std::optional<RuleRange> range = range_of(occurring, rule);
  return range && range->least == range->greatest && range_of(Rule::Table().set(), rule);
}

}  // namespace

void measure_growth_rules(Growth& growth, const Figure& figure, const Snapshots& snapshots) {
  constexpr Time most_generations = Time{1} << 15;
  constexpr std::int64_t most_nodes_stepped = std::int64_t{1} << 21;
  const Rule& rule = snapshots.start().rule();
  if (!rule.is_plain() || rule.table()[0]) return;
  NeighbourhoodCollector collector;
  std::int64_t budget = most_nodes_stepped;
  const auto collect = [&](const Integer& first, Time count) {
    constexpr Time stint = 64;
    Pattern state = snapshots.at(first);
    for (Time done = 0; done < count; ++done, state = advanced(state, 1)) {
      if (done % stint == 0) {
        // With the totalistic range known, the isotropic one is worth less work.
        const bool half_known = has_closed(totalistic_range, collector.occurring(), rule);
        if (half_known && has_closed(isotropic_range, collector.occurring(), rule)) return false;
        budget -= stint * node_count(state) * (half_known ? 64 : 1);
      }
      if (budget < 0) return false;
      collector.add(state);
    }
    return true;
  };
  const std::optional<Integer> stage = regular_stage(figure, snapshots, 1, most_generations);
  if (!stage) budget /= 8;
  const bool complete = collect(0, stage ? narrow(*stage) * figure.period : most_generations / 4) &&
                        stage && collect((3 * *stage + 2) * figure.period, figure.period);
  const auto certain = [&](RangeOfKind range_of) {
    const Rule::Table occurring = collector.occurring();
    return complete || has_closed(range_of, occurring, rule) ? range_of(occurring, rule)
                                                             : std::nullopt;
  };
  growth.totalistic_rules = certain(totalistic_range);
  growth.isotropic_rules = certain(isotropic_range);
}

}  // namespace hashlife
