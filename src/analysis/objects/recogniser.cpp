#include "analysis/objects/recogniser.hpp"

#include <cassert>

#include "analysis/objects/names.hpp"
#include "analysis/objects/split.hpp"
#include "base/hash_map.hpp"
#include "base/limits.hpp"
#include "base/memory_account.hpp"
#include "engine/geometry/partition.hpp"
#include "engine/tiles/tiles.hpp"

namespace hashlife {
namespace {

constexpr std::size_t max_cells_remembered = std::size_t{1} << 18;

/// In reading order, a cell need meet only the latest cell of each column within reach: any other
/// there that is near enough has met that one already.
void join_by_columns(const Cells& cells, const Box& box, Partition& partition) {
  struct Latest {
    std::int64_t y = std::numeric_limits<std::int64_t>::min();
    std::uint32_t member = 0;  // Of its cluster.
  };
  constexpr std::size_t span = 2 * interaction_distance + 1;
  std::vector<Latest> columns(static_cast<std::size_t>(box.width()) + span);
  for (std::uint32_t i = 0; i < cells.size(); ++i) {
    const std::span<Latest, span> near(&columns[static_cast<std::size_t>(cells[i].x - box.low.x)],
                                       span);
    const std::int64_t top = cells[i].y - interaction_distance;
    // Which columns have a neighbour cannot be predicted, so masks take the place of branches.
    std::uint32_t least = i;
    std::uint32_t greatest = 0;
    for (const Latest& latest : near) {
      const std::uint32_t is_near = 0U - static_cast<std::uint32_t>(latest.y >= top);
      least = std::min(least, latest.member | ~is_near);
      greatest = std::max(greatest, latest.member & is_near);
    }
    partition.attach(i, least);
    for (std::size_t x = 0; greatest > least && x < span; ++x) {
      if (near[x].y >= top) partition.join(least, near[x].member);
    }
    near[interaction_distance] = {cells[i].y, least};
  }
}

std::vector<std::uint32_t> cluster_labels(const Cells& cells, std::int64_t reach) {
  Partition partition(cells.size());
  const Box box = cells.empty() ? Box{} : box_of(cells);
  if (reach == interaction_distance &&
      box.width() <= std::min<std::int64_t>(8 * std::ssize(cells), 4096)) {
    join_by_columns(cells, box, partition);
  } else {
    partition.join_near(cells, 0, cells, 0, {}, reach);
  }
  return partition.labels();
}

/// Cells grouped by label, in one list.
class Clusters {
 public:
  Clusters(const Cells& cells, const std::vector<std::uint32_t>& labels)
      : cells_(cells.size()), ends_(labels.empty() ? 0 : std::ranges::max(labels) + 1) {
    for (const std::uint32_t label : labels) ++ends_[label];
    std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), std::size_t{0});
    for (std::size_t i = 0; i < cells.size(); ++i) cells_[ends_[labels[i]]++] = cells[i];
  }

  [[nodiscard]] std::size_t size() const { return ends_.size(); }
  [[nodiscard]] std::span<const Cell> operator[](std::size_t i) const {
    const std::size_t start = i == 0 ? 0 : ends_[i - 1];
    return std::span(cells_).subspan(start, ends_[i] - start);
  }

  [[nodiscard]] bool grouped(std::size_t i) const { return !grouped_.empty() && grouped_[i]; }

  /// Adds ever further neighbours to a cluster until `accept` takes their cells. Returns the
  /// members, which can then be in no other group, or nothing.
  template <class Accept>
  std::vector<std::size_t> find_group(std::size_t seed, std::int64_t range, Effort& effort,
                                      const Accept& accept) {
    for (std::size_t i = boxes_.size(); i < size(); ++i) boxes_.push_back(box_of((*this)[i]));
    grouped_.resize(size());
    std::vector<std::size_t> members;
    Cells group;
    const auto add = [&](std::size_t i) {
      members.push_back(i);
      grouped_[i] = true;
      std::ranges::copy((*this)[i], std::back_inserter(group));
    };
    add(seed);
    for (std::int64_t reach = 3; reach <= effort.max_reach && effort.budget > 0;
         reach += reach / 2) {
      const Box near = box_of(group).grown(reach * range);
      const std::size_t known = members.size();
      effort.budget -= std::ssize(boxes_) / 16;
      for (std::size_t i = 0; i < size(); ++i) {
        if (boxes_[i].meets(near) && !grouped_[i]) add(i);
      }
      std::ranges::sort(group);
      if (members.size() > known && accept(group)) return members;
    }
    for (const std::size_t member : members) grouped_[member] = false;
    return {};
  }

 private:
  std::vector<Box> boxes_;
  std::vector<bool> grouped_;
  Cells cells_;
  std::vector<std::size_t> ends_;
};

}  // namespace

ObjectRecogniser::ObjectRecogniser(const Rule& rule, bool starts_odd)
    : kernel_(rule.table()),
      stepper_(rule, starts_odd),
      starts_odd_(starts_odd),
      rule_(rule),
      codes_(rule, starts_odd) {}

void ObjectRecogniser::start_afresh() {
  ++pattern_;
  if (cells_stored_ > max_cells_remembered / 2) forget_rare_clusters();
  cells_remembered_ = 0;
}

/// The common objects stay, as they would be back at once.
void ObjectRecogniser::forget_rare_clusters() {
  findings_.erase_if(
      [](const auto& entry) { return !entry.second.repeats || entry.first.size() > 12; });
  cells_remembered_ = cells_stored_ = 0;
}

/// Runs the cluster in `key_`, or where the outcome is on record, only pays for that.
void ObjectRecogniser::seek_cycle(Finding& finding, Effort& effort) {
  const std::int64_t allowed = std::min(effort.budget, effort.max_cycle_cells);
  const bool on_record =
      finding.cost < allowed && (finding.parts.empty() ? finding.generations == effort.max_period
                                                       : finding.generations <= effort.max_period);
  std::int64_t left = allowed;
  if (on_record) {
    left -= finding.cost;
    finding.repeats = !finding.parts.empty();
  } else {
    check_stop();
    const std::optional<Cycle> cycle = stepper_.find_cycle(key_, effort.max_period, left);
    finding.repeats = cycle.has_value();
    if (finding.parts.empty() && (cycle || left > 0)) {
      std::vector<std::shared_ptr<const Species>> parts;
      for (Cycle& part : cycle ? split_cycle(*cycle, stepper_) : std::vector<Cycle>()) {
        parts.push_back(std::make_shared<const Species>(std::move(part)));
      }
      finding.parts = std::move(parts);
      finding.generations = cycle ? cycle->period() : effort.max_period;
      finding.cost = allowed - left;
      if (cycle) cells_stored_ += static_cast<std::size_t>(finding.cost);
    }
  }
  effort.budget -= allowed - left;
  if (left > 0) finding.periods_tried = effort.max_period;
}

bool ObjectRecogniser::identify(std::span<const Cell> cluster, Time time, Effort& effort,
                                std::vector<Object>& objects) {
  assert(!cluster.empty() && time % 2 == 0);
  key_.resize(cluster.size());
  std::ranges::transform(cluster, key_.begin(), [&](Cell cell) { return cell - cluster.front(); });
  if (cells_remembered_ > max_cells_remembered) forget_rare_clusters();
  const auto [entry, added] = findings_.try_emplace(key_);
  Finding& finding = entry->second;
  if (added) cells_stored_ += key_.size();
  if (std::exchange(finding.pattern, pattern_) != pattern_) {
    cells_remembered_ += key_.size();
    finding.periods_tried = 0;
    finding.repeats = false;
  }
  if (!finding.repeats && finding.periods_tried < effort.max_period && effort.budget > 0) {
    seek_cycle(finding, effort);
  }
  if (!finding.repeats) return false;
  for (const auto& species : finding.parts) objects.push_back({species, cluster.front(), time});
  return true;
}

Separation ObjectRecogniser::separate(const Cells& cells, Time time, Effort effort, bool all) {
  assert(time % 2 == 0 && std::ranges::is_sorted(cells));
  const MemoryHold memory(cells.size() * bytes_per_cell);
  const std::int64_t budget = effort.budget;
  Clusters clusters(cells, cluster_labels(cells, stepper_.reach()));
  // Each cluster's objects are a stretch of `found`. A group's belong to its first member.
  std::vector<Object> found;
  found.reserve(clusters.size());
  std::vector<std::array<std::size_t, 2>> stretches(clusters.size());
  const auto identifies = [&](std::span<const Cell> group) {
    return identify(group, time, effort, found);
  };

  std::vector<std::size_t> failed;
  for (std::size_t i = 0; i < clusters.size() && (all || failed.empty()); ++i) {
    if (clusters.grouped(i)) continue;
    const std::size_t first = found.size();
    if (!identifies(clusters[i])) {
      const std::vector<std::size_t> group =
          clusters.find_group(i, stepper_.range(), effort, identifies);
      if (group.empty()) failed.push_back(i);
      for (const std::size_t member : group) stretches[member] = {};
    }
    stretches[i] = {first, found.size()};
  }
  Separation separation;
  separation.cells_stepped = budget - effort.budget;
  for (const std::size_t i : failed) {
    if (!clusters.grouped(i)) {
      separation.leftovers.emplace_back(clusters[i].begin(), clusters[i].end());
    }
  }
  separation.objects.reserve(found.size());
  for (const auto [first, end] : stretches) {
    for (std::size_t i = first; i < end; ++i) separation.objects.push_back(std::move(found[i]));
  }
  return separation;
}

Cells ObjectRecogniser::envelope_on_tiles(const Cells& cells, Effort& effort) const {
  Tiles tiles(kernel_, starts_odd_, Detail::envelope);
  tiles.toggle(cells);
  // A tile's round costs about as much as stepping this many cells singly.
  constexpr std::int64_t cells_per_tile = 16;
  for (Time done = 0; done < effort.max_period && tiles.work() * cells_per_tile < effort.budget;
       done += Tiles::round_length) {
    check_stop();
    tiles.step_round();
  }
  Cells envelope;
  std::ranges::set_union(cells, tiles.envelope(), std::back_inserter(envelope));
  effort.budget -= tiles.work() * cells_per_tile;
  return envelope;
}

Cells ObjectRecogniser::envelope_in_lists(const Cells& cells, Effort& effort) const {
  HashMap<Cell, bool> seen;
  MemoryHold memory;
  StateCells now = with_states(cells);
  for (Time time = 0;; now = stepper_.step(now, time++)) {
    check_stop();
    memory.cover(4 * sizeof(Cell) * (seen.size() + now.size()));
    for (const StateCell& each : now) seen.try_emplace(each.cell, true);
    // Noting a cell costs as much as stepping it.
    effort.budget -= 2 * std::ssize(now);
    if (time >= effort.max_period || effort.budget <= 0 || now.empty()) break;
  }
  Cells envelope;
  envelope.reserve(seen.size());
  for (const auto& entry : seen) envelope.push_back(entry.first);
  std::ranges::sort(envelope);
  return envelope;
}

std::vector<std::uint32_t> ObjectRecogniser::envelope_labels(const Cells& cells,
                                                             Effort& effort) const {
  const Cells envelope =
      stepper_.is_plain() ? envelope_on_tiles(cells, effort) : envelope_in_lists(cells, effort);
  const std::vector<std::uint32_t> regions = cluster_labels(envelope, stepper_.reach());
  std::vector<std::uint32_t> labels;
  for (const Cell cell : cells) {
    labels.push_back(regions[static_cast<std::size_t>(std::ranges::lower_bound(envelope, cell) -
                                                      envelope.begin())]);
  }
  return labels;
}

Separation ObjectRecogniser::separate_by_envelope(const Cells& cells, Time time, Effort effort) {
  assert(time % 2 == 0 && std::ranges::is_sorted(cells));
  const MemoryHold memory(cells.size() * bytes_per_cell);
  const std::int64_t budget = effort.budget;
  Effort for_envelope = effort;
  const Clusters clusters(cells, envelope_labels(cells, for_envelope));
  // Room for a loop of a thousand cells with a period in the tens of thousands.
  effort.max_cycle_cells = std::int64_t{1} << 25;
  Separation separation;
  for (std::size_t i = 0; i < clusters.size() && separation.leftovers.empty(); ++i) {
    if (!clusters[i].empty() && !identify(clusters[i], time, effort, separation.objects)) {
      separation.leftovers.emplace_back(clusters[i].begin(), clusters[i].end());
    }
  }
  separation.cells_stepped = 2 * budget - effort.budget - for_envelope.budget;
  return separation;
}

const std::string& ObjectRecogniser::apgcode(const Species& species) const {
  if (!species.apgcode.empty()) return species.apgcode;
  // A long cycle is met in every one of its phases, and is slow to spell.
  std::size_t least = 0;
  const std::size_t step = stepper_.strobes() ? 2 : 1;
  for (std::size_t i = 0; i < species.populations.size(); i += step) {
    if (species.populations[i] < species.populations[least]) least = i;
  }
  const Cells& phase = species.cycle.phases[least];
  if (cells_coded_ > max_cells_remembered / 8) {
    known_codes_ = decltype(known_codes_)();
    cells_coded_ = 0;
  }
  const auto [known, added] = known_codes_.try_emplace(moved(phase, Cell{} - phase.front()));
  if (added) cells_coded_ += phase.size();
  if (known->second.empty()) known->second = codes_.listed(species.cycle).value_or("");
  if (!known->second.empty()) return species.apgcode = known->second;
  return species.apgcode =
             oversized_apgcode(species.moves(), species.period(), species.populations.front());
}

std::string ObjectRecogniser::apgcode(const Cycle& cycle) const { return codes_.in_full(cycle); }

std::string ObjectRecogniser::name(std::string_view apgcode) const {
  return common_name(apgcode, rule_);
}

std::vector<CensusEntry> ObjectRecogniser::census(std::span<const Object> objects) const {
  HashMap<std::string, std::int64_t> counts;
  for (const Object& object : objects) ++counts[apgcode(*object.species)];
  std::vector<CensusEntry> census;
  for (const auto& [code, count] : counts) census.push_back({code, name(code), count});
  sort_census(census);
  return census;
}

void sort_census(std::vector<CensusEntry>& census) {
  std::ranges::sort(census, [](const CensusEntry& a, const CensusEntry& b) {
    return std::tie(b.count, a.apgcode) < std::tie(a.count, b.apgcode);
  });
}

}  // namespace hashlife
