#pragma once

#include <algorithm>
#include <span>

#include "engine/jumping/base_case.hpp"
#include "engine/jumping/job_exchange.hpp"
#include "engine/jumping/step_split.hpp"
#include "engine/kernels/branch_finder.hpp"
#include "engine/quadtree/interner.hpp"

namespace hashlife {

/// The quadtree's own branches, as the kind of node that a Recursion works on. Each thread has its
/// own. Whatever returns a bool takes at most max_parts nodes, and is false if a table is full.
class Branches {
 public:
  using Node = NodeId;
  using Four = Quad;
  static constexpr bool layered = false;

  Branches(Interner& interner, const StepSplit& split)
      : interner_(interner), store_(interner.store()), split_(split) {}

  /// Before each attempt at a step. The base case must outlive the attempt.
  void begin(BaseCase& base_case, InstructionSet instruction_set) {
    find_ = branch_finder(instruction_set);
    base_case_ = &base_case;
    reuse_horizon_ = store_.reuse_horizon();
  }

  [[nodiscard]] static NodeId square_of(const Job& job) { return job.square.first; }
  [[nodiscard]] static NodeId read(NodeId* place) { return read_result(*place); }
  static void write(NodeId* place, NodeId result) { write_result(*place, result); }
  [[nodiscard]] static bool is_known(NodeId result) { return hashlife::is_known(result); }

  /// Sets `out` to the results of at most max_batch squares, by recurse(squares, out) if need be.
  template <class Recurse>
  [[nodiscard]] bool advance(Level level, Pace pace, std::span<const NodeId> squares, NodeId* out,
                             const Recurse& recurse) {
    if (level > min_tree_level) return recurse(squares, out);
    return base_case_->advance(squares, split_.kernel_generations(pace), split_.odd(), out);
  }

  /// For branches whose children are leaves.
  [[nodiscard]] bool leaf_centres(std::span<const NodeId> branches, NodeId* out) {
    return base_case_->centres(branches, out);
  }

  [[nodiscard]] Quad children(NodeId node) const { return store_.children(node); }
  [[gnu::always_inline]] void prefetch(NodeId node) const {
    const BranchEntry& entry = store_.table<BranchEntry>()[raw(node)];
    __builtin_prefetch(&entry.key);
    __builtin_prefetch(&entry.result);
  }

  /// Sets `out` to the nodes that have these children.
  [[nodiscard]] bool join(std::span<const Quad> quads, NodeId* out) {
    if (find_ == nullptr) {
      return interner_.intern<BranchEntry>(
          quads, [out](std::uint32_t i, std::uint32_t index) { out[i] = branch_id(index); });
    }
    const std::size_t misses = find_(store_.table<BranchEntry>(), quads, out, missed_.data());
    for (const std::uint32_t i : std::span(missed_.data(), misses)) {
      out[i] = NodeId::empty;
      if (quads[i].empty()) continue;
      // A new branch has no result, so its children are soon wanted.
      for (const NodeId child : quads[i].all()) prefetch_any(child, quads[i].has_leaves());
      out[i] = branch_id(interner_.try_index_of<BranchEntry>(quads[i]));
      if (out[i] == NodeId::empty) return false;
    }
    return true;
  }

  /// Sets `places` to where the results of these nodes' full steps are kept.
  [[nodiscard]] bool locate_results(std::span<const NodeId> nodes, NodeId** places) {
    BranchEntry* const entries = &store_.table<BranchEntry>()[0];
    std::ranges::transform(nodes, places,
                           [entries](NodeId node) { return &entries[raw(node)].result; });
    note_reuse(nodes);
    return true;
  }

  /// The same for a partial step.
  [[nodiscard]] bool locate_results(std::span<const NodeId> nodes, StepTag tag, NodeId** places) {
    for (std::size_t i = 0; i < nodes.size(); ++i) partials_[i] = {nodes[i], tag};
    Table<PartialEntry>& table = store_.table<PartialEntry>();
    note_reuse(nodes);
    return interner_.intern<PartialEntry>(
        {partials_.data(), nodes.size()},
        [&](std::uint32_t i, std::uint32_t index) { places[i] = &table[index].result; });
  }

 private:
  // GCC drops a call to a function that only prefetches.
  [[gnu::always_inline]] void prefetch_any(NodeId node, bool as_leaf) const {
    if (as_leaf) {
      __builtin_prefetch(&store_.cells(node).rows.front());
      __builtin_prefetch(&store_.cells(node).rows.back());
    } else {
      prefetch(node);
    }
  }

  void note_reuse(std::span<const NodeId> nodes) {
    // The horizon moves slowly, and reading it takes cache lines that every thread writes.
    constexpr unsigned calls_between_readings = 128;
    if (++calls_ % calls_between_readings == 0) reuse_horizon_ = store_.reuse_horizon();
    if (reuse_horizon_ == 0) return;
    for (const NodeId node : nodes) {
      if (raw(node) < reuse_horizon_) store_.note_reuse(node);
    }
  }

  Interner& interner_;
  Store& store_;
  const StepSplit& split_;
  BranchFinder* find_ = nullptr;
  BaseCase* base_case_ = nullptr;
  std::uint32_t reuse_horizon_ = 0;
  unsigned calls_ = 0;
  std::array<PartialEntry::Key, max_parts> partials_{};
  std::array<std::uint32_t, max_parts + spare_misses> missed_{};
};

}  // namespace hashlife
