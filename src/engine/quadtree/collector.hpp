#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/quadtree/store.hpp"

namespace hashlife {

/// One garbage collection: mark, then slide the survivors together. Sliding lets the tables trade
/// memory, and keeps nodes in order of age. Nothing else may use the store meanwhile.
class Collector {
 public:
  /// `control` must outlive the collector.
  Collector(Store& store, const Control& control);

  /// Marks the roots and `pinned`, with their descendants. Returns the bytes marked.
  std::size_t mark_essential(std::span<const NodeId> pinned);

  /// Marks branches together with their results until `total_bytes` are marked: first those whose
  /// results were reused most lately, then the newest.
  void mark_useful(std::size_t total_bytes);

  /// Whether marking was cut short, in which case compact() must not be called.
  [[nodiscard]] bool stopped() const { return stopped_; }

  /// Drops what is unmarked and renumbers the rest. A result stays if both of its ends do.
  void compact();

 private:
  /// A set of table indices that can tell each member's place among the members.
  class Marks {
   public:
    explicit Marks(std::uint32_t size);
    [[nodiscard]] bool contains(std::uint32_t index) const;
    /// False if it was there already.
    bool insert(std::uint32_t index);
    void compute_ranks();
    [[nodiscard]] std::uint32_t rank(std::uint32_t index) const;

   private:
    std::vector<std::uint64_t> words_;
    std::vector<std::uint32_t> members_before_;
  };

  void mark(NodeId node);
  void visit(NodeId node);
  [[nodiscard]] bool survives(NodeId node) const;
  [[nodiscard]] NodeId renumbered(NodeId node) const;
  void compact(Table<LeafEntry>& table);
  void compact(Table<BranchEntry>& table);
  template <class Entry>
  void compact(Table<Entry>& memo);

  Store& store_;
  const Control& control_;
  Marks leaves_;
  Marks branches_;
  std::vector<NodeId> unexpanded_;
  std::size_t marked_bytes_ = 0;
  std::uint32_t expansions_ = 0;
  bool stopped_ = false;
};

}  // namespace hashlife
