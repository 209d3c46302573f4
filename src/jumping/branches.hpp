#pragma once

#include <algorithm>
#include <span>

#include "jumping/interner.hpp"
#include "jumping/job_exchange.hpp"
#include "jumping/step_split.hpp"

namespace hashlife {

/// The quadtree's own branches, as the kind of node that a Recursion works on. Each thread has its
/// own. Whatever returns a bool takes at most max_parts nodes, and is false if a table is full.
class Branches {
 public:
  explicit Branches(Interner& interner) : interner_(interner), store_(interner.store()) {}

  /// Before each attempt at a step.
  void begin() { reuse_horizon_ = store_.reuse_horizon(); }

  [[nodiscard]] Quad children(NodeId node) const { return store_.children(node); }
  void prefetch(NodeId node) const { __builtin_prefetch(&store_.table<BranchEntry>()[raw(node)]); }

  /// Sets `out` to the nodes that have these children.
  [[nodiscard]] bool join(std::span<const Quad> quads, NodeId* out) {
    return interner_.intern<BranchEntry>(
        quads, [out](std::uint32_t i, std::uint32_t index) { out[i] = branch_id(index); });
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
  void note_reuse(std::span<const NodeId> nodes) {
    // The horizon moves slowly, and reading it takes cache lines that every thread writes.
    constexpr unsigned calls_between_readings = 128;
    if (++calls_ % calls_between_readings == 0) begin();
    if (reuse_horizon_ == 0) return;
    for (const NodeId node : nodes) {
      if (raw(node) < reuse_horizon_) store_.note_reuse(node);
    }
  }

  Interner& interner_;
  Store& store_;
  std::uint32_t reuse_horizon_ = 0;
  unsigned calls_ = 0;
  std::array<PartialStep, max_parts> partials_{};
};

}  // namespace hashlife
