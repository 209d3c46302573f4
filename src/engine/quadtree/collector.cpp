#include "engine/quadtree/collector.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace hashlife {

Collector::Marks::Marks(std::uint32_t size)
    : words_(size / 64 + 1), members_before_(words_.size()) {
  insert(0);  // The empty node keeps its place.
}

bool Collector::Marks::contains(std::uint32_t index) const {
  return (words_[index / 64] >> (index % 64) & 1) != 0;
}

bool Collector::Marks::insert(std::uint32_t index) {
  const bool added = !contains(index);
  words_[index / 64] |= std::uint64_t{1} << (index % 64);
  return added;
}

void Collector::Marks::compute_ranks() {
  std::uint32_t members = 0;
  for (std::size_t i = 0; i < words_.size(); ++i) {
    members_before_[i] = members;
    members += static_cast<std::uint32_t>(std::popcount(words_[i]));
  }
}

std::uint32_t Collector::Marks::rank(std::uint32_t index) const {
  const std::uint64_t below = words_[index / 64] & ((std::uint64_t{1} << (index % 64)) - 1);
  return members_before_[index / 64] + static_cast<std::uint32_t>(std::popcount(below));
}

Collector::Collector(Store& store, const Control& control)
    : store_(store),
      control_(control),
      leaves_(store.table<LeafEntry>().size()),
      branches_(store.table<BranchEntry>().size()) {}

void Collector::visit(NodeId node) {
  assert(is_known(node));
  if (is_leaf(node)) {
    if (leaves_.insert(index_of(node))) marked_bytes_ += Table<LeafEntry>::bytes_per_entry;
  } else if (branches_.insert(raw(node))) {
    marked_bytes_ += Table<BranchEntry>::bytes_per_entry;
    __builtin_prefetch(&store_.table<BranchEntry>()[raw(node)]);
    unexpanded_.push_back(node);
  }
}

void Collector::mark(NodeId node) {
  constexpr std::uint32_t expansions_between_checks = 1U << 16;
  visit(node);
  while (!unexpanded_.empty() && !stopped_) {
    const Quad children = store_.children(unexpanded_.back());
    unexpanded_.pop_back();
    for (const NodeId child : children.all()) visit(child);
    if (++expansions_ % expansions_between_checks == 0) stopped_ = control_.should_stop();
  }
}

std::size_t Collector::mark_essential(std::span<const NodeId> pinned) {
  const std::scoped_lock lock(store_.roots_mutex_);
  for (const Tree& root : store_.roots_) mark(root.node);
  for (const NodeId node : pinned) mark(node);
  return marked_bytes_;
}

void Collector::mark_useful(std::size_t total_bytes) {
  const auto* const heat = store_.heat_.as<std::uint8_t>();
  for (int wanted = Store::max_heat; wanted >= 0; --wanted) {
    for (std::uint32_t i = store_.table<BranchEntry>().size() - 1; i > 0; --i) {
      if (heat[i] != wanted) continue;
      if (marked_bytes_ >= total_bytes || stopped_) return;
      const BranchEntry& branch = store_.table<BranchEntry>()[i];
      if (branch.key.empty() || !is_known(branch.result)) continue;
      mark(branch_id(i));
      mark(branch.result);
    }
  }
}

bool Collector::survives(NodeId node) const {
  return is_known(node) && (is_leaf(node) ? leaves_ : branches_).contains(index_of(node));
}

NodeId Collector::renumbered(NodeId node) const {
  assert(survives(node));
  return NodeId{(is_leaf(node) ? leaves_ : branches_).rank(index_of(node)) |
                (raw(node) & leaf_flag)};
}

void Collector::compact() {
  assert(!stopped_ && unexpanded_.empty());
  leaves_.compute_ranks();
  branches_.compute_ranks();
  store_.tables_.for_each([this](auto& table, std::size_t) { this->compact(table); });
  const std::scoped_lock lock(store_.roots_mutex_);
  for (Tree& root : store_.roots_) root.node = renumbered(root.node);
}

void Collector::compact(Table<LeafEntry>& table) {
  std::uint32_t kept = 1;
  for (std::uint32_t i = 1; i < table.size(); ++i) {
    if (leaves_.contains(i)) table[kept++] = table[i];
  }
  table.truncate(kept);
}

void Collector::compact(Table<BranchEntry>& table) {
  auto* const heat = store_.heat_.as<std::uint8_t>();
  std::uint32_t kept = 1;
  for (std::uint32_t i = 1; i < table.size(); ++i) {
    if (!branches_.contains(i)) continue;
    const auto [children, result] = table[i];
    heat[kept] = heat[i] == 0 ? 0 : static_cast<std::uint8_t>(heat[i] - 1);
    table[kept++] = {{renumbered(children.nw), renumbered(children.ne), renumbered(children.sw),
                      renumbered(children.se)},
                     survives(result) ? renumbered(result) : NodeId::unknown};
  }
  std::fill(heat + kept, heat + table.size(), 0);
  table.truncate(kept);
}

template <class Entry>
void Collector::compact(Table<Entry>& memo) {
  // A node can have any number of these, so they need a cap of their own: the newest stay.
  const std::size_t most = store_.limit_bytes_ / 16 / Table<Entry>::bytes_per_entry;
  const auto wanted = [&](Entry& entry) {
    return !entry.key.empty() &&
           std::ranges::all_of(entry.nodes(), [&](const NodeId* node) { return survives(*node); });
  };
  std::uint32_t first = memo.size();
  for (std::size_t count = 0; first > 1 && count < most;) {
    if (wanted(memo[--first])) ++count;
  }
  std::uint32_t kept = 1;
  for (std::uint32_t i = first; i < memo.size(); ++i) {
    Entry entry = memo[i];
    if (!wanted(entry)) continue;
    for (NodeId* const node : entry.nodes()) *node = renumbered(*node);
    memo[kept++] = entry;
  }
  memo.truncate(kept);
}

}  // namespace hashlife
