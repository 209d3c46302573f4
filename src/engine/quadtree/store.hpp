#pragma once

#include <atomic>
#include <cassert>
#include <cstdint>
#include <exception>
#include <functional>
#include <list>
#include <mutex>
#include <span>

#include "base/hash_map.hpp"
#include "base/memory_account.hpp"
#include "base/pages.hpp"
#include "engine/quadtree/node.hpp"
#include "engine/quadtree/tables.hpp"
#include "hashlife/control.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// The smallest root is a branch, so that it has a centre.
inline constexpr Level min_tree_level = leaf_level + 1;

/// A node placed on the plane, round the origin: see corner() in tree.hpp. Its id is void after a
/// collection unless a Root holds it.
struct Tree {
  NodeId node = NodeId::empty;
  Level level = min_tree_level;

  [[nodiscard]] bool empty() const { return node == NodeId::empty; }
  friend bool operator==(const Tree&, const Tree&) = default;
};

/// Owns every node and memoised result of a universe, within a memory limit.
///
/// Thread safety: one caller at a time, except that the jumper's threads share the tables as
/// table.hpp allows, and that any thread may drop a Root or read the two usage figures.
class Store {
 public:
  static constexpr std::size_t min_limit_bytes = std::size_t{256} << 10;

  explicit Store(std::size_t limit_bytes);

  [[nodiscard]] Quad children(NodeId branch) const {
    assert(is_known(branch) && !is_leaf(branch));
    return tables_.of<BranchEntry>()[raw(branch)].key;
  }
  /// The reference is void once another leaf is made.
  [[nodiscard]] const Leaf& cells(NodeId leaf) const {
    assert(leaf == NodeId::empty || is_leaf(leaf));
    return tables_.of<LeafEntry>()[index_of(leaf)].key;
  }

  [[nodiscard]] std::array<const Leaf*, 4> cells(const Quad& leaves) const {
    return {&cells(leaves.nw), &cells(leaves.ne), &cells(leaves.sw), &cells(leaves.se)};
  }

  /// The canonical node with these contents. Ids stay valid: these never collect, and at the limit
  /// they throw MemoryError.
  [[nodiscard]] NodeId join(const Quad& children);
  [[nodiscard]] NodeId leaf(const Leaf& cells);

  /// Returns make(), which creates nodes. If the tables or its working memory run out of room, this
  /// shrinks and calls it once more, so it must start from Roots and not from ids. Throws
  /// MemoryError if that fails too.
  template <class Make>
  auto build(const Make& make) {
    try {
      return make();
    } catch (const MemoryError&) {
      shrink();
      return make();
    }
  }

  /// Collects all but the live patterns, and gives the process back the room that this frees.
  void shrink();

  /// After a table has filled: makes room, by growing or else by collecting. `pinned` nodes
  /// survive, with the results that lead from one of them to another. False if what must survive
  /// leaves too little room to go on without thrashing.
  [[nodiscard]] bool make_room(std::span<const NodeId> pinned, const Control& control);

  /// Finishes the tables' indices, which interning needs. False if stopped first.
  [[nodiscard]] bool prepare(const Control& control, ThreadPool& pool);

  /// For working memory outside the tables, which make room for it: so a charge may collect.
  [[nodiscard]] MemoryAccount& account() { return account_; }

  /// For a change of rule.
  void forget_results();

  [[noreturn]] void fail_for_memory() const;

  [[nodiscard]] std::size_t limit_bytes() const { return limit_bytes_; }
  [[nodiscard]] std::size_t used_bytes() const { return tables_.used_bytes(); }
  /// Ids and allotments from before a change in this number are void.
  [[nodiscard]] std::uint64_t collections() const { return collections_.load(); }

  /// The entries that all the tables have gained, counting those that were collected since.
  [[nodiscard]] std::uint64_t entries_made();

  /// For the jumper, which interns in batches.
  template <class Entry>
  [[nodiscard]] Table<Entry>& table() {
    return tables_.of<Entry>();
  }

  /// Branches below this index are old enough for a use of their result to count as reuse. Zero
  /// while no collection is in sight, which spares the jumper the writes.
  [[nodiscard]] std::uint32_t reuse_horizon() const;

  /// Tells the collector that this branch's result is worth keeping. May run concurrently.
  void note_reuse(NodeId branch) {
    // Relaxed: only a hint, read after all threads have stopped.
    const std::atomic_ref heat(heat_.as<std::uint8_t>()[raw(branch)]);
    if (heat.load(std::memory_order_relaxed) != max_heat) {
      heat.store(max_heat, std::memory_order_relaxed);
    }
  }

  /// Populations of small branches, kept from one count to the next. Emptied by a collection.
  [[nodiscard]] HashMap<NodeId, std::uint64_t>& populations() { return populations_; }

 private:
  friend class Root;
  friend class Collector;

  /// A reused result is favoured for this many collections.
  static constexpr std::uint8_t max_heat = 3;

  struct Account final : MemoryAccount {
    Account(Store& owner, std::size_t limit_bytes) : MemoryAccount(limit_bytes), store(owner) {}
    void make_room(std::size_t total_bytes) override { store.set_aside(total_bytes); }
    // NOLINTNEXTLINE(bugprone-exception-escape): setting less aside never shrinks the tables.
    void after_refund(std::size_t /*bytes*/) noexcept override { store.set_aside(held_bytes()); }

    Store& store;
  };

  void set_aside(std::size_t total_bytes);
  template <class Entry>
  std::uint32_t intern(const typename Table<Entry>::Key& key);
  void update_limit();
  bool grow();
  void apportion(std::span<const std::size_t> demand);
  std::size_t collect(std::span<const NodeId> pinned, std::size_t keep_bytes,
                      const Control& control);

  Tables tables_;
  Tables::Allotments allotments_;
  Pages heat_;  // A byte for each branch: collections left until its last reuse is forgotten.
  std::size_t whole_limit_bytes_;
  Account account_;
  std::size_t granted_bytes_;  // What is left for the tables.
  std::size_t limit_bytes_;    // As much of that as the process had room for, when last asked.
  std::atomic<std::uint64_t> collections_ = 0;  // For usage(), from any thread; it orders nothing.
  std::uint64_t entries_collected_ = 0;
  HashMap<NodeId, std::uint64_t> populations_;

  std::mutex roots_mutex_;  // So that dropping a pattern need not wait for a long step.
  std::list<Tree> roots_;
};

/// Keeps a tree alive, and follows it when a collection moves it. The store must outlive it.
class Root {
 public:
  Root(Store& store, Tree tree) : store_(store) {
    const std::scoped_lock lock(store_.roots_mutex_);
    entry_ = store_.roots_.insert(store_.roots_.end(), tree);
  }
  Root(const Root&) = delete;
  Root& operator=(const Root&) = delete;
  ~Root() {
    const std::scoped_lock lock(store_.roots_mutex_);
    store_.roots_.erase(entry_);
  }

  [[nodiscard]] Tree tree() const { return *entry_; }
  void hold(Tree tree) { *entry_ = tree; }

 private:
  Store& store_;
  std::list<Tree>::iterator entry_;
};

}  // namespace hashlife
