#include "objects/recogniser.hpp"

#include "base/hash_map.hpp"
#include "geometry/partition.hpp"
#include "objects/names.hpp"
#include "objects/split.hpp"
#include "stepping/tiles.hpp"

namespace hashlife {
namespace {

/// Cells further apart than this have no neighbour in common.
constexpr std::int64_t interaction_distance = 2;

std::vector<std::uint32_t> cluster_labels(const Cells& cells) {
  Partition partition(cells.size());
  partition.join_near(cells, 0, cells, 0, {}, interaction_distance);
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
  std::vector<std::size_t> find_group(std::size_t seed, Effort& effort, const Accept& accept) {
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
      const Box near = box_of(group).grown(reach);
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

ObjectRecogniser::ObjectRecogniser(const Rule& rule, bool starts_odd, std::function<void()> poll,
                                   Reserve reserve)
    : kernel_(rule.table()),
      stepper_(rule, starts_odd),
      starts_odd_(starts_odd),
      rule_(rule),
      poll_(std::move(poll)),
      reserve_(std::move(reserve)),
      codes_(rule, starts_odd) {}

bool ObjectRecogniser::identify(std::span<const Cell> cluster, Time time, Effort& effort,
                                std::vector<Object>& objects) {
  key_.clear();
  for (const Cell cell : cluster) key_.push_back(cell - cluster.front());
  constexpr std::size_t max_cells_remembered = std::size_t{1} << 18;
  if (cells_remembered_ > max_cells_remembered) {
    // The common objects stay, as they would be back at once.
    findings_.erase_if(
        [](const auto& entry) { return entry.second.parts.empty() || entry.first.size() > 12; });
    cells_remembered_ = 0;
  }
  const auto [entry, added] = findings_.try_emplace(key_);
  Finding& finding = entry->second;
  if (added) cells_remembered_ += key_.size();

  if (finding.parts.empty() && finding.periods_tried < effort.max_period && effort.budget > 0) {
    poll_();
    const std::int64_t allowed = std::min(effort.budget, max_cycle_cells);
    std::int64_t left = allowed;
    const std::optional<Cycle> cycle = stepper_.find_cycle(key_, effort.max_period, left);
    effort.budget -= allowed - left;
    if (left > 0) finding.periods_tried = effort.max_period;
    for (Cycle& part : cycle ? split_cycle(*cycle, stepper_) : std::vector<Cycle>()) {
      finding.parts.push_back(std::make_shared<const Species>(std::move(part)));
    }
  }
  for (const auto& species : finding.parts) objects.push_back({species, cluster.front(), time});
  return !finding.parts.empty();
}

Separation ObjectRecogniser::separate(const Cells& cells, Time time, Effort effort, bool all) {
  const MemoryHold memory(reserve_, cells.size() * bytes_per_cell);
  const std::int64_t budget = effort.budget;
  Clusters clusters(cells, cluster_labels(cells));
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
      const std::vector<std::size_t> group = clusters.find_group(i, effort, identifies);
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

Separation ObjectRecogniser::separate_by_envelope(const Cells& cells, Time time, Effort effort) {
  const MemoryHold memory(reserve_, cells.size() * bytes_per_cell);
  const std::int64_t budget = effort.budget;
  Tiles tiles(kernel_, starts_odd_, Detail::envelope, reserve_);
  tiles.toggle(cells);
  // A tile's round costs about as much as stepping this many cells singly.
  constexpr std::int64_t cells_per_tile = 16;
  for (Time done = 0; done < effort.max_period && tiles.work() * cells_per_tile < effort.budget;
       done += Tiles::round_length) {
    poll_();
    tiles.step_round();
  }
  Cells envelope;
  std::ranges::set_union(cells, tiles.envelope(), std::back_inserter(envelope));
  const std::vector<std::uint32_t> regions = cluster_labels(envelope);
  std::vector<std::uint32_t> labels;
  for (const Cell cell : cells) {
    labels.push_back(regions[static_cast<std::size_t>(std::ranges::lower_bound(envelope, cell) -
                                                      envelope.begin())]);
  }

  const Clusters clusters(cells, labels);
  Separation separation;
  for (std::size_t i = 0; i < clusters.size() && separation.leftovers.empty(); ++i) {
    if (!clusters[i].empty() && !identify(clusters[i], time, effort, separation.objects)) {
      separation.leftovers.emplace_back(clusters[i].begin(), clusters[i].end());
    }
  }
  separation.cells_stepped = budget - effort.budget + tiles.work() * cells_per_tile;
  return separation;
}

const std::string& ObjectRecogniser::apgcode(const Species& species) const {
  if (!species.apgcode.empty()) return species.apgcode;
  if (auto code = codes_.listed(species.cycle)) return species.apgcode = std::move(*code);
  return species.apgcode = oversized_apgcode(species.moves(), species.period(),
                                             species.cycle.phases.front().size());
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
